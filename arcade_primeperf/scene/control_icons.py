"""The icon that stands for a note, a door or a light. Drawing and picking both go by it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from .fields import Icon, is_shown
from .light import Light
from .marker import Marker
from .note import Note
from .wall import Wall


class ControlIcon(NamedTuple):
    icon: Icon
    size: float
    ink: Sequence[int]
    hovered: bool
    label: str = ""
    opacity: float = 1.0
    number: str | None = None  # makes it a marker


def control_icon(sprite: Note | Light | Wall | None, data: Any) -> ControlIcon | None:
    """As the game master sees it. `data` is that of the sprite's list."""
    if isinstance(sprite, Note):
        label = sprite.text if is_shown(sprite.label_display, sprite.hovered) else ""
        size, opacity = min(abs(sprite.width), abs(sprite.height)), 1 - sprite.hidden / 2
        number = str(sprite.number) if isinstance(sprite, Marker) else None
        return ControlIcon(sprite.icon, size, sprite.color[:3], sprite.hovered, label, opacity, number)
    if isinstance(sprite, Light):
        opacity = 1 - sprite.hidden / 2
        return ControlIcon("light", abs(sprite.width), sprite.color[:3], sprite.hovered, "", opacity)
    if sprite is None or not sprite.is_door or not data.door_icon_size:
        return None
    shut = "door_locked" if sprite.locked else "door_secret" if sprite.kind == "secret" else "door"
    ink = tuple((channel + 255) // 2 for channel in sprite.line_color[:3])
    return ControlIcon("door_open" if sprite.open else shut, data.door_icon_size, ink, sprite.hovered)
