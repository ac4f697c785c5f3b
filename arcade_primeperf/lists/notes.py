"""Notes and the other free-standing control icons."""

from ..gpu.view import View
from ..objects.fields import is_shown
from ..objects.marker import Marker
from ..objects.note import Note
from ..passes.painter import Style
from .icons import ControlIcon, IconList


class NoteList(IconList[Note]):
    """Labels are drawn above all the icons."""

    holds = Note

    def control_icon(self, sprite: Note) -> ControlIcon | None:
        if sprite.hidden and not self.game_master:
            return None
        label = sprite.text if is_shown(sprite.label_display, sprite.hovered) else ""
        size = min(abs(sprite.width), abs(sprite.height))
        number = str(sprite.number) if isinstance(sprite, Marker) else None
        return ControlIcon(
            sprite.icon, size, sprite.color, sprite.hovered, label, 1 - sprite.hidden / 2, number
        )

    def render(self, view: View, style: Style) -> None:
        self.render_icons(view, style)
