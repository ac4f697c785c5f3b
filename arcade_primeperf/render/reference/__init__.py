"""The direct drawing that a switch falls back to when off. The fast paths are tested against it."""

from collections.abc import Mapping, Sequence
from functools import cache

from ...settings import settings
from ..node import Node
from ..sprites.icons import DoorIcons, Icons
from ..sprites.tokens import Tokens
from ..sprites.walls import Walls
from .icons import DirectDoorIcons, DirectIcons
from .tokens import DirectTokens
from .walls import DirectWalls


def with_fallbacks(nodes: Sequence[type[Node]]) -> Mapping[type[Node], type[Node]]:
    """For each node, the class that draws it under the present switches."""
    on = settings
    tokens = on.bar_cache and on.effect_cache and on.name_cache and on.ui_batching
    return _chosen(nodes, on.wall_sprites, on.icon_cache and on.marker_cache, tokens)


@cache
def _chosen(
    nodes: Sequence[type[Node]], walls: bool, icons: bool, tokens: bool
) -> dict[type[Node], type[Node]]:
    choices = [
        (Walls, DirectWalls, walls),
        (Tokens, DirectTokens, tokens),
        (Icons, DirectIcons, icons),
        (DoorIcons, DirectDoorIcons, icons),
    ]
    fallbacks: dict[type[Node], type[Node]] = {fast: direct for fast, direct, is_on in choices if not is_on}
    return {node: fallbacks.get(node, node) for node in nodes}
