"""The one-cell creatures, by file stem."""

from PIL import Image

from . import monsters, people
from .brush import Brush
from .shapes import disc

_SIZE = 256
_RADIUS = 115  # the token's ring covers what lies beyond

_HEROES = (people.fighter, people.wizard, people.ranger, people.cleric)
_GARRISON = (people.guard, people.archer, people.captain, people.cultist)
_MONSTERS = (monsters.goblin, monsters.skeleton, monsters.wolf, monsters.ogre)
PORTRAITS = {paint.__name__: paint for paint in (*_HEROES, *_GARRISON, *_MONSTERS)}


def portrait(stem: str) -> Image.Image:
    brush = Brush.blank(_SIZE, _SIZE, outline=2).at(_SIZE / 2, _SIZE / 2)
    PORTRAITS[stem](brush.at(0, -4))
    brush.trim(disc(0, 0, _RADIUS))
    return brush.image()
