"""A map that the viewer has open: its probe, its history, and the file that it is saved to."""

from itertools import count
from pathlib import Path

from ..formats import placeholders
from ..formats.saving import save_table
from ..history import History
from ..scene.light import Light
from ..scene.token import Token
from ..tabletop import Tabletop
from ..ui.look import ACCENT


def _probe(table: Tabletop) -> Token:
    """In the middle of the map, or in a free cell next to that."""
    left, bottom, right, top = table.bounds or (0, 0, 0, 0)
    cell, place = table.tokens.cell_size or 100, ((left + right) / 2, (bottom + top) / 2)
    if grid := table.grid:
        middle, taken = grid.cell_at(*place), {grid.cell_at(*token.position) for token in table.tokens}
        place = grid.center(next((at for at in (middle, *grid.neighbors(middle)) if at not in taken), middle))
    art = placeholders.token().keyframes[0].texture
    torch = Light(bright=4 * cell, dim=8 * cell, color=ACCENT, color_strength=0.3, animation="torch")
    return Token(art, cell / art.width, *place, name="Probe", ring=ACCENT, light=torch, darkvision=2 * cell)


def _free_name(source: Path) -> Path:
    """Neither the map nor an earlier save of it is written over."""
    names = (source.with_name(f"{source.stem}{f'-{n}' * (n > 1)}.table") for n in count(1))
    return next(name for name in names if not name.exists())


class OpenMap:
    """A saved table gets no probe, which would take the place of its party in the next save."""

    def __init__(self, table: Tabletop, source: Path, is_saved_table: bool) -> None:
        self.table, self._source = table, source
        self.file = source if is_saved_table else None
        if not is_saved_table:
            table.tokens.append(probe := _probe(table))
            table.party = [probe]
        self.probe = next(iter(table.party or ()), None)
        self.own_darkness = table.darkness
        self.history = History(table)
        self.is_in_use = is_saved_table  # rather than only looked at, where a move of the probe is no loss
        self._saved_at = self._last_step()

    def _last_step(self) -> object:
        return self.history._done[-1] if self.history._done else None

    @property
    def is_unsaved(self) -> bool:
        return self.is_in_use and self._last_step() is not self._saved_at

    def save(self) -> Path:
        save_table(self.table, file := self.file or _free_name(self._source))
        self.file, self._saved_at, self.is_in_use = file, self._last_step(), True
        return file
