"""A control icon with a label."""

from typing import Any

from .. import checks
from .attributes import Attributes, without
from .changes import DECORATION, VISION
from .claims import ClaimedFlag
from .fields import ICON_SIZE, Field, Icon, TableSprite, display_mode, icon, icon_texture


class Note(TableSprite):
    """A map note or, with another `icon`, any control icon. Its `color` tints the glyph.

    Args:
        text: The label, in plain text.
        center_x: Its place in the world.
        center_y: Likewise.
        icon: A name or a texture.
        size: The icon's side.
        hovered: Highlights the icon.
        hidden: Half transparent for the game master, and absent for players.
        label_display: "hover", "always" or "never".
        **kwargs: Any property of an `arcade.Sprite`.
    """

    text = Field(checks.text, DECORATION)
    icon = Field(icon, DECORATION)
    hovered = ClaimedFlag()
    hidden = Field(checks.flag, DECORATION, VISION)
    label_display = Field(display_mode, DECORATION)

    def __init__(
        self,
        text: str = "",
        center_x: float = 0.0,
        center_y: float = 0.0,
        *,
        icon: Icon = "note",
        size: float = ICON_SIZE,
        hovered: bool = False,
        hidden: bool = False,
        label_display: str = "hover",
        **kwargs: Any,
    ) -> None:
        self.text, self.icon, self.label_display = text, icon, label_display
        self.hovered, self.hidden = hovered, hidden
        super().__init__(icon_texture(icon), center_x=center_x, center_y=center_y, **kwargs)
        self.multiply_scale(checks.positive("size", size) / ICON_SIZE)

    @classmethod
    def _describe(cls) -> Attributes:
        return without(super()._describe(), "texture", "textures")  # they follow from its icon

    def _edited(self, *categories: int) -> None:
        self.texture = icon_texture(self.icon)
        super()._edited(*categories)
