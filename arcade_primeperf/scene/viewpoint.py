"""Who looks at a table."""

from collections.abc import Iterable
from typing import Any

import arcade

from .. import checks
from .fields import Field
from .state import Stateful
from .token import Token


def party(name: str, value: Any) -> Any:
    """A list or a SpriteList is kept as it is, so that the game can go on changing it."""
    if isinstance(value, Token) or not hasattr(value, "__iter__"):
        raise TypeError(f"{name} must be a list of tokens or None, not {value!r}")
    members = value if isinstance(value, (list, arcade.SpriteList)) else list(value)
    for member in members:
        checks.instance(Token)(f"each of {name}", member)
    return members


class Viewpoint(Stateful, checks.Strict):
    """Whom a table is drawn for, picked from or controlled by.

    Args:
        game_master: Whether everything is shown, secrets included.
        party: The tokens whose sight it shares. None takes the table's party.
    """

    game_master = Field(checks.flag)
    party: Field[list[Token] | None] = Field(checks.optional(party))

    def __init__(self, game_master: bool = False, party: Iterable[Token] | None = None) -> None:
        self.game_master, self.party = game_master, party
