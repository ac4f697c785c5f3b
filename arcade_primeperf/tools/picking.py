"""The public questions about what lies under the mouse."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import arcade
import numpy as np
from arcade.types import Point2

from .. import checks
from ..geometry.arrays import Box
from ..lists import TableList
from ..rules.picking import drawn_at
from ..rules.sight import is_secret
from ..scene.tracker import data_of, extract
from ..scene.viewpoint import Viewpoint
from ..tabletop import Tabletop, looking, table_of

Where = Tabletop | TableList[Any]


def is_shown(table: Tabletop, viewpoint: Viewpoint | None, sprite: arcade.BasicSprite) -> bool:
    """By the table as it is now. The last frame may be out of date, or another view's."""
    if not (sprite.visible and sprite.alpha > 0):
        return False
    game_master, party = looking(table, viewpoint)
    if game_master or sprite in (party or ()):
        return True
    return not is_secret(sprite) and table.party_sees(sprite, viewpoint)


def _test(where: Where, viewpoint: Viewpoint | None) -> Callable[[Any], bool]:
    """Whether whoever looks is shown a sprite. A table's own list is judged as the table is."""
    if not isinstance(where, (Tabletop, TableList)):
        raise TypeError(f"picking needs a Tabletop or a list such as a TokenList, not {where!r}")
    checks.optional(checks.instance(Viewpoint))("viewpoint", viewpoint)
    if table := where if isinstance(where, Tabletop) else table_of(where):
        return partial(is_shown, table, viewpoint)
    if viewpoint and viewpoint.party is not None and not viewpoint.game_master:
        raise ValueError("a party's sight needs a table, and this list is on none")
    game_master = (viewpoint or where).game_master
    return lambda sprite: sprite.visible and sprite.alpha > 0 and (game_master or not is_secret(sprite))


def _under(where: Where, point: Point2, viewpoint: Viewpoint | None) -> Iterator[Any]:
    (x, y), test, lists = checks.point("point", point), _test(where, viewpoint), list[Any]([where])
    if isinstance(where, Tabletop):
        has_icons = data_of(where.lights).has_icons_for(looking(where, viewpoint)[0])
        lists = [where.lights, where.notes, where.tokens, where.walls][not has_icons :]
    return (sprite for sprites in lists for sprite in drawn_at(extract(sprites), x, y) if test(sprite))


def pick(where: Where, point: Point2, viewpoint: Viewpoint | None = None) -> Any:
    """The topmost note, token or door that is drawn at a point of the world, or None.

    Args:
        where: A table, or one list.
        point: In the world.
        viewpoint: Who looks. Without one, the table's `game_master` and `party` decide.
    """
    return next(_under(where, point, viewpoint), None)


def pick_all(where: Where, point: Point2, viewpoint: Viewpoint | None = None) -> list[Any]:
    """All that are drawn at a point of the world, topmost first. The arguments are those of `pick`."""
    return list(_under(where, point, viewpoint))


def pick_box(sprites: Where, box: Box, viewpoint: Viewpoint | None = None) -> list[Any]:
    """Those shown whose centres lie between two corners (x0, y0, x1, y1), in the list's order.

    Of a table it takes the tokens. `viewpoint` is as for `pick`.
    """
    test, listed = _test(sprites, viewpoint), sprites.tokens if isinstance(sprites, Tabletop) else sprites
    data, corners = extract(listed), np.reshape([checks.finite("box", edge) for edge in box], (2, 2))
    centres = data.poses[data.order, :2]
    inside = ((centres >= corners.min(axis=0)) & (centres <= corners.max(axis=0))).all(axis=1)
    found = (listed[index] for index in np.flatnonzero(inside).tolist())
    return [sprite for sprite in found if data.is_shown and test(sprite)]
