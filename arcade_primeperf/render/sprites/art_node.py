"""The node of a list of tiles or tokens."""

from typing import Any

from ...rules.sight import concealed
from ...scene.changes import VISION, Cache
from ...scene.lists import ArtData
from ..compositor.culling import Culler
from ..compositor.damage import Damage
from ..gl.atlas import SMOOTH
from ..gl.blend import REPLACE_BY_COVERAGE
from ..gl.snapshot import Snapshot
from ..lighting.lighting import Lighting
from ..node import Frame, Node
from .art import ArtDraw, ArtRenderer, uses_hulls
from .batch import Style
from .custom_program import ProgramArt


def erasing(frame: Frame, style: Style) -> tuple[Style, tuple[str, ...], dict[str, Any]]:
    """The style, variant and inputs with which art erases the interface under it. See deferred.py."""
    style = style._replace(blend=REPLACE_BY_COVERAGE)
    if frame.is_in_plane:
        return style, ("ERASE", "NO_SCENE"), {}
    scene = frame.view.scratch(Snapshot)
    return style, ("ERASE",), {"lit_scene": scene.target.texture, "scene_is_flipped": float(scene.is_flipped)}


class ArtNode(Node):
    program_art: ProgramArt | None = None  # while the list has a program of the game's own

    def __init__(self, padding: float = 1.5) -> None:
        self.culler = Culler(padding)
        self._look, self._draws = Cache[None](), Cache[list[ArtDraw]]()
        self._program_art: Cache[ProgramArt | None] = Cache()

    def prepare_list(self, frame: Frame, data: ArtData, renderer: ArtRenderer) -> None:
        self.art, self.style, audience = renderer, Style.of(data, frame.scene), frame.audience(data)
        frame.fits_planes &= data.blend
        frame.magnifies_rounding |= self.style.filters is not SMOOTH
        renderer.take_rewrites()
        self.program_art = self._program_art.get(
            data.program and data, lambda: data.program and ProgramArt(data)
        )
        if self.program_art:  # a program cannot light its own pixels
            frame.is_deferred, frame.fits_planes = frame.scene.lights is not None, False
        version = None if audience.game_master or renderer.is_tile else (audience, data.latest[VISION])
        self.culler.prepare(renderer.bounds, version, lambda: concealed(data, audience))

    def damage_list(self, damage: Damage, reason: str) -> None:
        if self.program_art:
            damage.game_drawing(f"the program of {reason}")
        if self._look.changed((self.style, self.art.store.version, bool(self.program_art))):
            damage.everywhere(f"the look of {reason}")
        self.culler.damage(damage, reason)

    def draw_art(self, frame: Frame, lighting: Lighting | None, **inputs: Any) -> None:
        if not self.program_art:
            self.art.draw_art(frame.view, self.style, self._plan(frame), lighting, **inputs)
            return
        view = frame.close_canvas()
        if self.art.batch.has_rings:
            self.art.draw_art(view, self.style, self._plan(frame), None, "RINGS_ALONE", **inputs)
        self.program_art.draw(view, self.culler.shown().slots, self.style)

    def erase_under_art(self, frame: Frame) -> None:
        style, variant, inputs = erasing(frame, self.style)
        self.art.draw_art(frame.view, style, self._plan(frame), None, *variant, **inputs)

    def _plan(self, frame: Frame) -> list[ArtDraw]:
        view, art, hulls = frame.view, self.art, uses_hulls(self.style)
        visible = self.culler.visible(view)
        version = visible.version, art.bounds.version, art.store.version, hulls, view.dirty and view.scale
        return self._draws.get(version, art.plan_art, visible.slots, hulls, view)
