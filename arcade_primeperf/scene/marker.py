"""A numbered location pin."""

from typing import Any

from arcade.types import RGBOrA255

from .changes import DECORATION
from .fields import Field
from .note import Note

_LONGEST = 4


def _number(name: str, value: Any) -> int | str:
    if isinstance(value, bool) or not isinstance(value, (int, str)):
        raise TypeError(f"{name} must be a whole number or a short string, not {value!r}")
    if len(str(value)) > _LONGEST:
        raise ValueError(f"{name} must have at most {_LONGEST} characters, not {value!r}")
    return value


class Marker(Note):
    """A note shown as a pin with a soft shadow. The pin fills the sprite, so its tip is at `bottom`.

    Args:
        number: What the pin shows: a whole number or a string, of at most 4 characters.
        size: The pin's height.
        color: The pin's.
        **kwargs: The other keywords of a `Note`.
    """

    number = Field(_number, DECORATION)

    _blank_arguments, _always_shown = (1,), ("number",)

    def __init__(
        self,
        number: int | str,
        center_x: float = 0.0,
        center_y: float = 0.0,
        *,
        text: str = "",
        size: float = 56,
        color: RGBOrA255 = (214, 58, 52),
        **kwargs: Any,
    ) -> None:
        self.number = number
        super().__init__(text, center_x, center_y, size=size, **kwargs)
        self.color = color
