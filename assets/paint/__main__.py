"""Repaint every image under ``assets``, and write the map file."""

from pathlib import Path

from . import dragon, keep, map_file
from .portraits import PORTRAITS, portrait

ASSETS = Path(__file__).parent.parent


def main() -> None:
    creatures = ASSETS / "creatures"
    creatures.mkdir(exist_ok=True)
    for stem in PORTRAITS:
        portrait(stem).save(creatures / f"{stem}.png", optimize=True)
    dragon.paint().save(creatures / "dragon.png", optimize=True)
    keep.paint().save(ASSETS / "keep.webp", quality=86, method=6)
    (ASSETS / "keep.dd2vtt").write_text(map_file.universal_vtt("keep.webp"), "utf-8")


if __name__ == "__main__":
    main()
