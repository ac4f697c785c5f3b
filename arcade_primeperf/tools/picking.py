"""The public questions about what lies under the mouse."""

from collections.abc import Iterator
from typing import Any

import arcade
import numpy as np
from arcade.types import Point2

from .. import checks
from ..geometry.arrays import Box
from ..lists import TableList
from ..rules.picking import drawn_at
from ..rules.sight import is_secret
from ..scene.tracker import extract
from ..tabletop import Tabletop


def is_in_view(sprites: TableList[Any], sprite: arcade.BasicSprite) -> bool:
    """Whether whoever looks at this list is shown the sprite."""
    return sprite.visible and sprite.alpha > 0 and not sprites.is_concealed(sprite)


def _under(where: Tabletop | TableList[Any], point: Point2) -> Iterator[Any]:
    x, y = checks.point("point", point)
    if isinstance(where, TableList):
        yield from (sprite for sprite in drawn_at(extract(where), x, y) if not where.is_concealed(sprite))
    elif isinstance(where, Tabletop):
        lists: list[TableList[Any]] = [where.lights, where.notes, where.walls, where.tokens]
        for sprites in lists[not where.lights.show_icons :]:
            for sprite in drawn_at(extract(sprites), x, y):
                # Not by the last frame, which may be out of date or another view's.
                if where.game_master or (not is_secret(sprite) and where.party_sees(sprite)):
                    yield sprite
    else:
        raise TypeError(f"picking needs a Tabletop or a list such as a TokenList, not {where!r}")


def pick(where: Tabletop | TableList[Any], point: Point2) -> Any:
    """The topmost note, door or token that is drawn at a point of the world, or None."""
    return next(_under(where, point), None)


def pick_all(where: Tabletop | TableList[Any], point: Point2) -> list[Any]:
    """All that are drawn at a point of the world, topmost first."""
    return list(_under(where, point))


def pick_box(sprites: TableList[Any], box: Box) -> list[Any]:
    """Those in view whose centres lie between two corners (x0, y0, x1, y1), in the list's order."""
    data, corners = extract(sprites), np.reshape([checks.finite("box", edge) for edge in box], (2, 2))
    centres = data.poses[data.order, :2]
    inside = ((centres >= corners.min(axis=0)) & (centres <= corners.max(axis=0))).all(axis=1)
    found = (sprites[index] for index in np.flatnonzero(inside).tolist())
    return [sprite for sprite in found if data.is_shown and is_in_view(sprites, sprite)]
