"""The public names. `arcade_primeperf` hands these out."""

from .ambience import *  # noqa: F403
from .animations import register_animation as register_animation
from .counting import counters as counters
from .formats import *  # noqa: F403
from .lists.lights import LightList as LightList
from .lists.notes import NoteList as NoteList
from .lists.tiles import TileList as TileList
from .lists.tokens import TokenList as TokenList
from .lists.walls import WallList as WallList
from .objects.bars import Bar as Bar
from .objects.grid import Grid as Grid
from .objects.light import Light as Light
from .objects.marker import Marker as Marker
from .objects.note import Note as Note
from .objects.token import Token as Token
from .objects.wall import Wall as Wall
from .settings import settings as settings
from .sign import Sign as Sign
from .tabletop import Tabletop as Tabletop
from .tools import *  # noqa: F403
from .ui import *  # noqa: F403
