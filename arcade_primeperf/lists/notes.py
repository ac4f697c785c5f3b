"""Notes and the other free-standing control icons."""

from ..gpu.view import View
from ..objects.fields import is_shown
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
        return ControlIcon(
            sprite.icon, size, sprite.color, sprite.hovered, label, 0.5 if sprite.hidden else 1.0
        )

    def render(self, view: View, style: Style) -> None:
        self.render_icons(view, style)
