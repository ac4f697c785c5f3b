"""The square grid."""

from arcade.types import RGBOrA255

from .. import checks
from .fields import Field, color

Bounds = tuple[float, float, float, float]


def _bounds(name: str, value: Bounds) -> Bounds:
    left, bottom, right, top = (checks.finite(name, edge) for edge in value)
    if right < left or top < bottom:
        raise ValueError(f"{name} must be (left, bottom, right, top), not {value!r}")
    return left, bottom, right, top


class Grid:
    """Square cells with a corner at `origin`, everywhere or within `bounds` (left, bottom, right, top)."""

    size = Field(checks.positive)
    color = Field(color)
    origin = Field(checks.point)
    bounds = Field(checks.optional(_bounds))
    visible = Field(checks.flag)

    def __init__(
        self,
        size: float,
        *,
        color: RGBOrA255 = (0, 0, 0, 64),
        origin: tuple[float, float] = (0, 0),
        bounds: Bounds | None = None,
        visible: bool = True,
    ) -> None:
        self.size, self.color, self.origin, self.bounds, self.visible = size, color, origin, bounds, visible

    def edited(self) -> None:
        """Nothing to tell: the grid is read afresh at each draw."""
