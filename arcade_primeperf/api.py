"""The public names. `arcade_primeperf` hands these out."""

from .counting import counters as counters
from .formats import *  # noqa: F403
from .lists import LightList as LightList
from .lists import NoteList as NoteList
from .lists import TileList as TileList
from .lists import TokenList as TokenList
from .lists import WallList as WallList
from .render.ambience import *  # noqa: F403
from .render.layer import Layer as Layer
from .render.sprites.sign import Sign as Sign
from .scene.animations import register_animation as register_animation
from .scene.bars import Bar as Bar
from .scene.grid import Grid as Grid
from .scene.light import Light as Light
from .scene.marker import Marker as Marker
from .scene.note import Note as Note
from .scene.token import Token as Token
from .scene.wall import Wall as Wall
from .settings import settings as settings
from .tabletop import Tabletop as Tabletop
from .tools import *  # noqa: F403
from .ui import *  # noqa: F403
