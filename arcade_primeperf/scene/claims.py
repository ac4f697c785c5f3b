"""`selected` and `hovered`, which the game and several mice may each want set.

Such a flag is true while anyone claims it. If only a game master's mouse does, it is also named in the
sprite's `_master_marks`, and the players' views draw the sprite without it.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from .. import checks
from .changes import DECORATION
from .fields import Field


class Claim(NamedTuple):
    owner: object = None  # None is the game, or a mouse that has gone
    is_private: bool = False


_BY_THE_GAME, _NONE = frozenset([Claim()]), frozenset[Any]()


class ClaimedFlag(Field[bool]):
    """Setting it is the game's claim, for everyone to see. Clearing it ends every claim."""

    def __init__(self) -> None:
        super().__init__(checks.flag, DECORATION, is_edit=False)

    def read(self, thing: Any) -> bool:
        """What a mouse has claimed stays with that mouse."""
        return Claim() in claims(thing, self._name)

    def __set__(self, instance: Any, value: Any) -> None:
        instance.__dict__.setdefault("_master_marks", _NONE)
        if checks.flag(self._name, value) or instance._claims:
            self.assign(instance, claims(instance, self._name) | _BY_THE_GAME if value else _NONE)
        else:
            super().__set__(instance, False)

    def assign(self, instance: Any, held: frozenset[Claim]) -> None:
        # Replaced and never edited, so that a copy of the sprite shares nothing with it.
        instance._claims = {**(instance._claims or {}), self._name: held}
        marks = instance._master_marks - {self._name}
        is_private = held and all(claim.is_private for claim in held)
        instance._master_marks = marks | {self._name} if is_private else marks
        super().__set__(instance, bool(held))


def claims(sprite: Any, flag: str) -> frozenset[Claim]:
    held: frozenset[Claim] = (getattr(sprite, "_claims", None) or {}).get(flag, _NONE)
    return held


def change_claims(sprite: Any, flag: str, add: Iterable[Claim] = (), drop: Iterable[Claim] = ()) -> None:
    """A game's own sprite that has a plain attribute of that name gets it set or cleared."""
    held = claims(sprite, flag).difference(drop).union(add)
    if isinstance(field := getattr(type(sprite), flag, None), ClaimedFlag):
        field.assign(sprite, held)
    elif hasattr(sprite, flag):
        setattr(sprite, flag, bool(held))


def is_marked(sprite: Any, flag: str, game_master: bool) -> bool:
    """Whether a view shows a sprite as "selected" or as "hovered"."""
    return getattr(sprite, flag) and (game_master or flag not in sprite._master_marks)
