"""Turns the stock lists of a scene or a tile map into ours."""

from collections.abc import Collection
from typing import TypeVar

import arcade

from ._compat.sprites import change_class, named_lists
from .lists import TileList, TokenList
from .scene.token import Token

Holder = TypeVar("Holder", arcade.Scene, arcade.TileMap)


def convert(holder: Holder, *, tokens: Collection[str] = ()) -> Holder:
    """Make each stock list of an `arcade.Scene` or `arcade.TileMap` one of ours, and return the holder.

    Each stays the same object, with its sprites and all its settings, so a physics engine or anything else
    that has it already goes on working. A list of a game's own subclass is left as it is.

    Args:
        tokens: The names of lists that become a `TokenList`, as does any that holds a `Token`. The rest
            become a `TileList`.
    """
    if not isinstance(holder, (arcade.Scene, arcade.TileMap)):
        raise TypeError(f"convert takes an arcade.Scene or an arcade.TileMap, not {holder!r}")
    lists, names = named_lists(holder), [tokens] if isinstance(tokens, str) else list(tokens)
    if unknown := [name for name in names if name not in lists]:
        raise ValueError(f"there is no list named {unknown[0]!r}; there are {', '.join(lists) or 'none'}")
    for name, sprites in lists.items():
        if type(sprites) is arcade.SpriteList:
            has_tokens = name in names or any(isinstance(sprite, Token) for sprite in sprites)
            change_class(sprites, TokenList if has_tokens else TileList)
    return holder
