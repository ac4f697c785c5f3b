"""The icon that stands for a note, a door or a light. Drawing and picking both go by it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from .claims import is_marked
from .fields import Icon, is_shown
from .light import Light
from .marker import Marker
from .note import Note
from .wall import KINDS, Wall


class ControlIcon(NamedTuple):
    icon: Icon
    size: float
    ink: Sequence[int]
    hovered: bool
    label: str = ""
    opacity: float = 1.0
    number: str | None = None  # makes it a marker


def control_icon(
    sprite: Note | Light | Wall | None, data: Any, game_master: bool = True
) -> ControlIcon | None:
    """`data` is that of the sprite's list. Players are not shown that a door is locked."""
    if sprite is None or (isinstance(sprite, Wall) and not (sprite.is_door and data.door_icon_size)):
        return None
    hovered = is_marked(sprite, "hovered", game_master)
    if isinstance(sprite, Note):
        label = sprite.text if is_shown(sprite.label_display, hovered) else ""
        size, opacity = min(abs(sprite.width), abs(sprite.height)), 1 - sprite.hidden / 2
        number = str(sprite.number) if isinstance(sprite, Marker) else None
        return ControlIcon(sprite.icon, size, sprite.color[:3], hovered, label, opacity, number)
    if isinstance(sprite, Light):
        opacity = 1 - sprite.hidden / 2
        return ControlIcon("light", abs(sprite.width), sprite.color[:3], hovered, "", opacity)
    is_locked = sprite.locked and game_master
    shut = "door_locked" if is_locked else "door_secret" if sprite.kind == "secret" else "door"
    color = sprite.line_color if game_master or sprite.open else KINDS[sprite.kind].color
    ink = tuple((channel + 255) // 2 for channel in color[:3])
    return ControlIcon("door_open" if sprite.open else shut, data.door_icon_size, ink, hovered)
