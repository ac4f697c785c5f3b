"""The public names. `arcade_primeperf` hands these out."""

from .counting import counters
from .lists.lights import LightList
from .lists.notes import NoteList
from .lists.tiles import TileList
from .lists.tokens import TokenList
from .lists.walls import WallList
from .objects.bars import Bar
from .objects.grid import Grid
from .objects.light import Light
from .objects.note import Note
from .objects.token import Token
from .objects.wall import Wall
from .settings import settings
from .tabletop import Tabletop

__all__ = [
    "Bar",
    "Grid",
    "Light",
    "LightList",
    "Note",
    "NoteList",
    "Tabletop",
    "TileList",
    "Token",
    "TokenList",
    "Wall",
    "WallList",
    "counters",
    "settings",
]
