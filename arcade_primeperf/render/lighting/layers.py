"""One layer of a light map: its still lights in one texture, and a copy with the animated ones on top."""

from ...geometry.arrays import NO_BOX, Box, padded
from ...geometry.texel_grid import TexelGrid, ValidArea
from ...scene.changes import Cache
from ...settings import settings
from ..gl.copies import copy_pixels
from ..gl.device import Device
from ..gl.noise import Noise
from ..gl.targets import Target, clear
from ..gl.view import View
from .batch import ILLUMINATION, SIGHT, Calls, LightBatch, Material

_USUAL_SCALE = (
    0.4  # a finer layer has the same soft edges as this one, so that they do not move with the scale
)


def layer_scale(layer: str) -> float:
    name = ILLUMINATION if layer == SIGHT else layer
    scale: float = getattr(settings, f"{name}_scale") if settings.light_scale else 1.0
    return scale


def smear() -> float:
    """How many pixels the light map's filtering may carry light."""
    return 1 / min(layer_scale(SIGHT), _USUAL_SCALE)


def edge_ramp(scale: float) -> tuple[float, float]:
    """How many pixels inside a shadow's edge light starts, and is full. Coarser texels blur further."""
    start = 1.5 * (1 / min(scale, _USUAL_SCALE) - 2.2)
    return start, start + 1.6 / min(scale, _USUAL_SCALE)


class LightLayer:
    def __init__(self, device: Device) -> None:
        self._still, self._animated = Target(device), Target(device)
        self._calls = Cache[Calls](), Cache[Calls]()
        self.grid = TexelGrid(NO_BOX, (0, 0))
        self.valid = ValidArea()  # of the still lights
        self.opaque = 0.0  # as lights.glsl has it

    def choose(self, batch: LightBatch, materials: list[Material]) -> None:
        self.batch, self._has_patterns = batch, any(material.pattern for material in materials)
        self.moving = [material for material in materials if material.moves and settings.retained_layers]
        self._materials = materials[: len(materials) - len(self.moving)], self.moving

    @property
    def target(self) -> Target:
        return self._animated if self.moving else self._still

    def place(self, grid: TexelGrid, pixel: float, extent: Box, spare: Target | None) -> Target | None:
        """With a `spare` texture it keeps what it can of the still lights, and returns another spare."""
        old_grid, self.grid, self._pixel = self.grid, grid, pixel
        if spare and old_grid.size == grid.size:
            source, spare, self._still = self._still.over(old_grid), self._still, spare
            (view := self._still.over(grid)).bind()
            shift = [round((old_grid.box[axis] - grid.box[axis]) / grid.texel) for axis in (0, 1)]
            copy_pixels(source, (0, 0, *grid.size), view, shift)
            self.valid.limit_to(extent)
        else:
            self.valid = ValidArea()
        self._views = [self._still.over(grid), *([self._animated.over(grid)] if self.moving else [])]
        return spare

    def draw(self, outer: View, is_animated: bool, box: Box, planned: Box) -> None:
        """Redraw a box of either texture. The calls are planned for a box that holds it."""
        grid, batch, view = self.grid, self.batch, self._views[is_animated]
        if not (texels := grid.texels(box, grid.texel)):
            return
        noise = self._has_patterns and settings.noise_texture and view.device.shared(Noise).texture(outer)
        view.bind(texels)
        if is_animated:
            copy_pixels(self._views[0], texels, view)
        else:
            clear()
        materials, planned = self._materials[is_animated], padded(planned, 2 * grid.texel)
        ramp = edge_ramp(self._pixel / grid.texel)
        version = batch.version, materials, planned, ramp, settings.noise_texture
        calls = self._calls[is_animated].get(version, batch.plan, materials, planned, ramp)
        batch.draw(
            view, calls, screen_pixel=self._pixel, edge_ramp=ramp, noise_texture=noise, opaque=self.opaque
        )
