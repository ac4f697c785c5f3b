"""The colours and measures that our panels share."""

from ..sign import Sign

TEXT, FAINT = (232, 235, 242), (150, 158, 175)
ON, OFF, ACCENT = (110, 225, 140), (255, 120, 105), (255, 195, 90)
MARGIN, PADDING, LINE, SIZE = 12, 14, 17, 13


def panel(sign: Sign, left: float, top: float, width: float, height: float) -> None:
    sign.rect(
        left + width / 2, top - height / 2, width, height, (14, 16, 22, 232), radius=9, edge=(70, 76, 92)
    )
