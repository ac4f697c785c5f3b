"""A token's status effects."""

from collections.abc import Iterable, Iterator, MutableSet
from typing import Any

from .changes import DECORATION
from .fields import Editable, Icon, icon


def _checked(effects: Any) -> list[Icon]:
    if isinstance(effects, str) or not isinstance(effects, Iterable):
        raise TypeError(f"effects must be a collection, such as ['prone'], not {effects!r}")
    return [icon("an effect", effect) for effect in effects]


class Effects(MutableSet[Icon]):
    """An ordered set of built-in icon names and textures."""

    __slots__ = ("_holder", "_icons")

    def __init__(self, holder: Editable | None, icons: list[Icon]) -> None:
        self._holder, self._icons = holder, icons

    @classmethod
    def _from_iterable(cls, effects: Iterable[Any]) -> set[Any]:
        return set(effects)  # the result of `&` or `-` belongs to no token

    def replace(self, effects: Iterable[Icon]) -> None:
        icons = list(dict.fromkeys(_checked(effects)))
        if icons != self._icons:
            self._icons[:] = icons
            if self._holder is not None:
                self._holder._edited(DECORATION)

    def add(self, value: Icon) -> None:
        self.update([value])

    def update(self, effects: Iterable[Icon]) -> None:
        self.replace((*self._icons, *_checked(effects)))

    def discard(self, value: Icon) -> None:
        self.replace(effect for effect in self._icons if effect != value)

    def __contains__(self, effect: object) -> bool:
        return effect in self._icons

    def __iter__(self) -> Iterator[Icon]:
        return iter(tuple(self._icons))  # so that a loop may remove some

    def __len__(self) -> int:
        return len(self._icons)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy belongs to no token."""
        return Effects, (None, list(self._icons))

    def __deepcopy__(self, memo: dict[int, Any]) -> "Effects":
        return Effects(None, list(self._icons))  # textures are shared

    def __repr__(self) -> str:
        return f"Effects({self._icons})"
