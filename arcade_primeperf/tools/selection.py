"""One mouse's selection and hover, which other mice on the same table leave alone."""

from collections.abc import Iterable
from typing import Any

from ..scene.changes import next_version
from ..scene.claims import Claim, change_claims, claims
from ..scene.token import Token

_listening: set[object] = set()  # the numbers of the selections in use


class Selection:
    """It has the tokens that it selected, and those that the game or a mouse that has gone did.

    What it selects or hovers for the game master is private, and is not its own when it acts for players.
    """

    def __init__(self) -> None:
        self._number = next_version()
        self.hovered: Any = None
        _listening.add(self._number)

    def close(self) -> None:
        """Leave the selected tokens to the other mice."""
        self.hover(None, False)
        _listening.discard(self._number)

    def hover(self, thing: Any, game_master: bool) -> None:
        own = [Claim(self._number, game_master), Claim(self._number, not game_master)]
        if self.hovered is not thing and self.hovered is not None:
            change_claims(self.hovered, "hovered", drop=own)
        if thing is not None:
            change_claims(thing, "hovered", add=own[:1], drop=own[1:])
        self.hovered = thing

    def _own(self, token: Token, game_master: bool) -> list[Claim]:
        return [
            claim
            for claim in claims(token, "selected")
            if (claim.owner == self._number or claim.owner not in _listening)
            and (game_master or not claim.is_private)
        ]

    def among(self, sprites: Iterable[Any], game_master: bool) -> list[Token]:
        selected = (sprite for sprite in sprites if isinstance(sprite, Token) and sprite.selected)
        return [token for token in selected if self._own(token, game_master)]

    def add(self, token: Token, game_master: bool) -> None:
        change_claims(token, "selected", add=[Claim(self._number, game_master)])

    def discard(self, token: Token, game_master: bool) -> None:
        change_claims(token, "selected", drop=self._own(token, game_master))

    def release(self, token: Token) -> None:
        """End only the claim that it made for players itself."""
        change_claims(token, "selected", drop=[Claim(self._number, False)])
