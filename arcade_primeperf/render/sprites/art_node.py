"""The node of a list of tiles or tokens."""

from typing import Any

from ...rules.sight import concealed
from ...scene.changes import VISION, Cache
from ...scene.lists import ArtData
from ..compositor.culling import Culler
from ..compositor.damage import Damage
from ..gl.atlas import SMOOTH
from ..lighting.lighting import Lighting
from ..node import Frame, Node
from .art import ArtDraw, ArtRenderer, uses_hulls
from .batch import Style


class ArtNode(Node):
    def __init__(self, padding: float = 1.5) -> None:
        self.culler = Culler(padding)
        self._look, self._draws = Cache[None](), Cache[list[ArtDraw]]()

    def prepare_list(self, frame: Frame, data: ArtData, renderer: ArtRenderer) -> None:
        self.art, self.style, audience = renderer, Style.of(data, frame.scene), frame.audience(data)
        frame.fits_planes &= data.blend
        frame.magnifies_rounding |= self.style.filters is not SMOOTH
        renderer.take_rewrites()
        version = None if audience.game_master or renderer.is_tile else (audience, data.latest[VISION])
        self.culler.prepare(renderer.bounds, version, lambda: concealed(data, audience))

    def damage_list(self, damage: Damage, reason: str) -> None:
        if self._look.changed((self.style, self.art.store.version)):
            damage.everywhere(f"the look of {reason}")
        self.culler.damage(damage, reason)

    def draw_art(self, frame: Frame, lighting: Lighting | None, **inputs: Any) -> None:
        view, art, hulls = frame.view, self.art, uses_hulls(self.style)
        visible = self.culler.visible(view)
        version = visible.version, art.bounds.version, art.store.version, hulls, view.dirty and view.scale
        draws = self._draws.get(version, art.plan_art, visible.slots, hulls, view)
        art.draw_art(view, self.style, draws, lighting, **inputs)
