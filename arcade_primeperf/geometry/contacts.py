"""Where a moving disc first touches a wall. Points are complex numbers.

The same code takes plain numbers, which are faster for a few walls, and arrays, which are for many.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

SKIN = 1e-3  # a wall's half width, so that nothing slips between two that share an end
_TINY = 1e-30  # in place of a divisor of zero


class Operations(NamedTuple):
    least: Callable[[Any, Any], Any]
    most: Callable[[Any, Any], Any]
    where: Callable[[Any, Any, Any], Any]


NUMBERS = Operations(min, max, lambda condition, chosen, other: chosen if condition else other)
ARRAYS = Operations(np.minimum, np.maximum, np.where)


def free_share(on: Operations, start: Any, move: Any, radius: float, first: Any, run: Any, side: Any) -> Any:
    """How much of its move a disc makes before a wall stops it. Over 1 if the wall does not.

    The wall goes from `first` by `run`. It blocks from the left if `side` is 1, the right if -1, or both.
    """
    least, most, where = on
    length, reach, speed = abs(run), radius + SKIN, most(abs(move), _TINY)
    # From here on, the wall lies along the real axis from 0.
    turn = run.conjugate() / length
    start, move = (start - first) * turn, move * turn

    beside, end = start.imag, start.imag + move.imag
    if on is NUMBERS and (min(beside, end) > reach or max(beside, end) < -reach):
        return math.inf  # the usual case

    gap, approach = abs(start.imag) - reach, where(start.imag > 0, -move.imag, move.imag)
    share = gap / most(approach, _TINY)
    along = start.real + share * move.real
    share = where((gap >= 0) & (approach > 0) & (along >= 0) & (along <= length), share, math.inf)
    for from_end in (start, start - length):
        ahead = -from_end * move.conjugate() / speed  # the end, with the move along the real axis
        depth = reach * reach - ahead.imag * ahead.imag
        distance = ahead.real - abs(depth) ** 0.5
        share = least(share, where((depth >= 0) & (ahead.real > 0), most(distance, 0) / speed, math.inf))

    # A disc that touches the wall may leave or slide along it. With its centre in it, it may do anything.
    away = start - least(most(start.real, 0), length)
    is_pressing = (abs(away) >= SKIN / 2) & (-(away * move.conjugate()).real > 1e-9 * speed * abs(away))
    share = where(abs(away) <= reach, where(is_pressing, 0.0, math.inf), share)
    return where(where(start.imag > 0, side < 0, side > 0), math.inf, share)


def nearest_on(first: Any, run: Any, point: Any) -> Any:
    """The point of each wall that is nearest to a point."""
    return first + run * np.clip(((point - first) / run).real, 0, 1)
