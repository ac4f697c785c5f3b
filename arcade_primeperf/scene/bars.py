"""A token's bars."""

from collections.abc import Iterator, Mapping, MutableMapping, ValuesView
from typing import Any
from weakref import WeakSet

from arcade.types import RGBOrA255

from .. import checks
from .changes import DECORATION
from .fields import Editable, Field, color
from .state import Stateful


class Bar(Stateful, checks.Strict):
    """`value` out of `maximum`. Without a `color`, a token's first bar runs from green to red.

    Args:
        value: It may lie outside the range, and is then drawn as empty or full.
        maximum: The value at which it is full.
        color: Of its filled part.
    """

    value = Field(checks.finite)
    maximum = Field(checks.length)
    color = Field(checks.optional(color))

    _blank_arguments = 0, 0

    def __init__(self, value: float, maximum: float, color: RGBOrA255 | None = None) -> None:
        self._holders: WeakSet[Editable] = WeakSet()  # a swarm may share one bar
        self.value, self.maximum, self.color = value, maximum, color

    @property
    def fraction(self) -> float:
        """How full it is drawn, from 0 to 1."""
        return min(max(self.value / self.maximum, 0.0), 1.0) if self.maximum else 0.0

    def _edited(self) -> None:
        for holder in self._holders:
            holder._edited(DECORATION)

    def __repr__(self) -> str:
        return f"Bar({self.value}, {self.maximum})"


def _checked(name: str, bar: Any) -> Bar:
    if not isinstance(bar, Bar):
        raise TypeError(f"bars[{name!r}] must be a Bar, such as Bar(12, 15), not {bar!r}")
    return bar


class Bars(MutableMapping[str, Bar]):
    """Bars by name, in the order they were added."""

    __slots__ = ("_bars", "_holder")

    def __init__(self, holder: Editable, bars: dict[str, Bar]) -> None:
        self._holder, self._bars = holder, bars

    def replace(self, bars: Mapping[str, Bar]) -> None:
        if not isinstance(bars, Mapping):
            raise TypeError(f"bars must be a mapping, such as {{'hp': Bar(12, 15)}}, not {bars!r}")
        checked = {name: _checked(name, bar) for name, bar in bars.items()}
        for bar in self._bars.values():
            bar._holders.discard(self._holder)
        for bar in checked.values():
            bar._holders.add(self._holder)
        self._bars.clear()
        self._bars.update(checked)
        self._holder._edited(DECORATION)

    def __setitem__(self, name: str, bar: Bar) -> None:
        self.replace({**self._bars, name: bar})

    def __delitem__(self, name: str) -> None:
        remaining = dict(self._bars)
        del remaining[name]
        self.replace(remaining)

    def __getitem__(self, name: str) -> Bar:
        return self._bars[name]

    def __iter__(self) -> Iterator[str]:
        return iter(tuple(self._bars))  # so that a loop may remove some

    def values(self) -> ValuesView[Bar]:
        return dict(self._bars).values()  # the inherited one is slow

    def __len__(self) -> int:
        return len(self._bars)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is a plain dict, which belongs to no token."""
        return dict, (dict(self._bars),)

    def __repr__(self) -> str:
        return repr(self._bars)
