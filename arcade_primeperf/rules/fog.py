"""Fog of war: the ground that the party has explored."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from arcade.types import Point2
from PIL import Image

from .. import checks
from ..errors import Limit
from ..geometry.arrays import Array, Box, area, intersection, padded
from ..geometry.spans import Spans, polygon_spans
from ..scene.attributes import Attributes, Derived, named
from ..scene.state import Stateful
from .explored import SEEN, SIDE, TEXEL, Explored, texels_of
from .fog_image import (
    LARGEST_SIDE,
    LONGEST_PICTURE,
    check_size,
    deflated,
    inflated,
    listed,
    picture_of,
    read_record,
    stretched,
    with_record,
)
from .known_tiles import KnownTiles

BOUNDS_OF_NOTHING = (-4096.0, -4096.0, 4096.0, 4096.0)
_CHUNKS = Limit(100_000, "different chunks of fog")
_AROUND = np.array([(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)])
_DOOR_MARGIN = 2 * TEXEL  # a door lies on the very edge of the ground beside it
_PICTURE_MARGIN = 3  # pixels by which a picture may stop short of a wall


class FogOfWar(Stateful):
    """What has been explored. It is anchored to the world, and needs no window.

    Args:
        bounds: Gives the map's, or None while there is no map.
        doors: Gives the middle of each door that is no secret.
    """

    __slots__ = (
        "__weakref__",
        "_bounds",
        "_doors",
        "_edit_count",
        "_edits",
        "_explored",
        "_laid",
        "_restored",
        "_tiles",
        "_unplaced",
    )
    _blank_arguments = (lambda: None), (lambda: np.zeros((0, 2)))

    def __init__(self, bounds: Callable[[], Box | None], doors: Callable[[], Array]) -> None:
        self._bounds, self._doors, self._explored = bounds, doors, Explored()
        self._tiles: dict[str, KnownTiles] = {}  # by the name of the table's list
        # An image that does not say where it belongs follows the bounds until its map is in play.
        self._unplaced: Image.Image | None = None
        self._laid: Box | None = None
        self._edits: list[tuple[Spans, int]] = []  # made meanwhile
        self._restored: tuple[object, Image.Image] | None = None  # and the state that it pictures
        self._edit_count = 0  # a game's, as against exploring

    @classmethod
    def _describe(cls) -> Attributes:
        chunks = Derived(lambda fog: deflated(laid(fog).chunks), _set_chunks, _few_enough, is_shown=False)
        doors = Derived(lambda fog: listed(laid(fog).doors), _set_doors, is_shown=False)
        return named(chunks=chunks, doors=doors)

    def reveal(self, polygon: Iterable[Point2]) -> None:
        """Mark the ground within a polygon as explored. Its tiles become known, and its doors as shut."""
        self._edit(polygon, SEEN)

    def hide(self, polygon: Iterable[Point2]) -> None:
        """Forget the ground and the doors within a polygon. What the party sees now is explored again."""
        self._edit(polygon, 0)

    def is_explored(self, point: Point2) -> bool:
        """Whether a point has been revealed, or seen as of the table's last `update` or `draw`."""
        self._lay()
        return self._explored.holds(*checks.point("point", point))

    def clear(self) -> None:
        """Forget all but what the party sees now."""
        self._edit_count += 1
        self._explored.replace({}, {})
        self._unplaced, self._restored, self._edits, self._tiles = None, None, [], {}

    def image(self) -> Image.Image:
        """A greyscale picture over the table's extent. Saved as a PNG, it holds the whole state."""
        self._lay()
        box, explored = self._bounds() or BOUNDS_OF_NOTHING, self._explored
        is_untouched = self._restored and self._restored[0] == (box, explored.version)
        picture = self._restored[1] if self._restored and is_untouched else picture_of(explored, box)
        if self._unplaced and not self._bounds():
            return picture.copy()
        return with_record(picture, box, explored)

    def restore(self, image: Image.Image) -> None:
        """Put back what `image` gave, in its place. Any other image is stretched over the table's extent."""
        if not isinstance(image, Image.Image):
            raise TypeError(f"restore needs a Pillow image, such as fog.image() gives, not {image!r}")
        if not (image.width and image.height):
            raise ValueError("restore needs an image with at least one pixel")
        place, chunks, doors = read_record(picture := image.convert("L"))
        self._edit_count += 1
        box = place or self._bounds() or BOUNDS_OF_NOTHING
        if chunks is None:
            self._stretch(picture, box)
        else:
            self._explored.replace(chunks, doors)
        self._unplaced, self._edits, self._tiles = None if place else picture, [], {}
        self._restored = (box, self._explored.version), picture

    def _stretch(self, picture: Image.Image, box: Box) -> None:
        self._explored.replace(stretched(picture, box), {})
        self._laid = box
        self._find_doors(picture, box)

    def _find_doors(self, picture: Image.Image, box: Box) -> None:
        """A plain image names none, so those beside its explored ground become known."""
        margin = _PICTURE_MARGIN * (box[2] - box[0]) / max(picture.width, LONGEST_PICTURE) + _DOOR_MARGIN
        self._explored.doors = {
            (x, y): False for x, y in self._doors().tolist() if self._is_near(x, y, margin)
        }

    def _is_near(self, x: float, y: float, margin: float) -> bool:
        return any(self._explored.holds(*point) for point in (_AROUND * margin + (x, y)).tolist())

    def _lay(self, for_good: bool = False) -> None:
        if not ((picture := self._unplaced) and (box := self._bounds())):
            return
        if box != self._laid:
            self._stretch(picture, box)
            self._restored = (box, self._explored.version), picture
            for edit in self._edits:
                self._paint(*edit)
        if for_good:
            self._find_doors(picture, box)  # the walls may have come after the tiles
            self._unplaced, self._edits = None, []

    def _edit(self, polygon: Iterable[Point2], value: int) -> None:
        corners = _corners(polygon)
        box: Any = (*corners.min(axis=0).tolist(), *corners.max(axis=0).tolist())
        if max(box[2] - box[0], box[3] - box[1]) > LARGEST_SIDE:  # it means "everything"
            reach = padded(self._bounds() or BOUNDS_OF_NOTHING, SIDE)
            box = intersection(box, reach if value else self._explored.extent())
            check_size("polygon", box)
        spans = polygon_spans(corners / TEXEL, texels_of(box)) if area(box) else Spans()
        self._edit_count += 1
        self._paint(spans, value)
        if self._unplaced:
            self._edits.append((spans, value))

    def _paint(self, spans: Spans, value: int) -> None:
        explored = self._explored
        explored.paint(spans, value)
        for tiles in self._tiles.values():
            tiles.revealed.append(spans)
        middles = self._doors() if value else np.reshape(list(explored.doors), (-1, 2))
        touched = spans.holds((middles[:, None] + _AROUND * _DOOR_MARGIN) / TEXEL).any(axis=1)
        doors = [(x, y) for x, y in middles[touched].tolist()]
        if value:
            explored.doors = dict.fromkeys(doors, False) | explored.doors
        else:
            gone = {door for door in doors if not self._is_near(*door, _DOOR_MARGIN)}
            explored.doors = {door: is_open for door, is_open in explored.doors.items() if door not in gone}


def in_play(fog: FogOfWar) -> Explored:
    """A fog's state, for exploring and drawing. From now on a restored image stays where it lies."""
    if fog._unplaced:
        fog._lay(for_good=True)
    return fog._explored


def known_tiles(fog: FogOfWar) -> dict[str, KnownTiles]:
    """What a fog remembers of its table's tiles and roofs. It forgets that when it is cleared or restored."""
    return fog._tiles


def adopt(fog: FogOfWar, bounds: Callable[[], Box | None], doors: Callable[[], Array]) -> None:
    """A copied or loaded fog takes its map from the first table that is given it."""
    if (fog._bounds, fog._doors) == FogOfWar._blank_arguments:
        fog._bounds, fog._doors = bounds, doors


def laid(fog: FogOfWar, for_good: bool = False) -> Explored:
    """A fog's state, with a restored image where it would lie now."""
    fog._lay(for_good)
    return fog._explored


def _few_enough(name: str, chunks: Any) -> Any:
    _CHUNKS.check(len(chunks))
    return chunks


def _set_chunks(fog: FogOfWar, chunks: Any) -> None:
    fog._explored.replace(inflated(chunks), fog._explored.doors)


def _set_doors(fog: FogOfWar, doors: Any) -> None:
    fog._explored.doors = {checks.point("doors", (x, y)): checks.flag("doors", it) for x, y, it in doors}


def _corners(polygon: Iterable[Point2]) -> Array:
    if not isinstance(polygon, Iterable):
        raise TypeError(f"polygon must be a sequence of (x, y) points, not {polygon!r}")
    corners = [checks.point("each point of polygon", point) for point in polygon]
    if len(corners) < 3:
        raise ValueError(f"polygon must have at least 3 points, not {len(corners)}")
    return np.array(corners, float).clip(-1e15, 1e15)  # so that their differences are finite
