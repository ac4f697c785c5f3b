"""Which key does what."""

from collections.abc import Mapping

from arcade import key
from pyglet.window.key import symbol_string

from .. import checks
from ..settings import SWITCHES

Chord = tuple[int, int]  # a key and its modifiers
Binding = int | Chord | None

_MODIFIERS = {key.MOD_CTRL: "Ctrl", key.MOD_ALT: "Alt", key.MOD_SHIFT: "Shift", key.MOD_COMMAND: "Cmd"}
_HELD = sum(_MODIFIERS)  # Caps Lock and Num Lock must not matter

ACTIONS = {
    **SWITCHES,
    "all": "every switch on, or off",
    "hull_view": "outline quads and hulls",
    "panel": "the settings panel",
    "overlay": "frame times",
    "legend": "this list",
}
_DEFAULTS: dict[str, Chord] = {
    **{name: (key.F1 + index % 9, key.MOD_SHIFT * (index // 9)) for index, name in enumerate(SWITCHES)},
    "all": (key.F10, 0),
    "hull_view": (key.F11, 0),
    "panel": (key.F11, key.MOD_SHIFT),
    "overlay": (key.F12, 0),
    "legend": (key.F12, key.MOD_SHIFT),
}


class Keys:
    """By action: a key, a (key, modifiers) pair, or None for no key."""

    def __init__(self, changes: Mapping[str, Binding] | None = None) -> None:
        self._chords = dict(_DEFAULTS)
        for action, binding in (changes or {}).items():
            self[action] = binding

    def __getitem__(self, action: str) -> Chord | None:
        return self._chords.get(checks.one_of(ACTIONS)("an action", action))

    def __setitem__(self, action: str, binding: Binding) -> None:
        """A key does one thing, so the action that had it is left without one."""
        checks.one_of(ACTIONS)("an action", action)
        chord = (binding, 0) if isinstance(binding, int) else binding
        if chord is not None and not (isinstance(chord, tuple) and [*map(type, chord)] == [int, int]):
            raise TypeError(f"a binding must be a key, a (key, modifiers) pair or None, not {binding!r}")
        self._chords = {name: old for name, old in self._chords.items() if name != action and old != chord}
        if chord is not None:
            self._chords[action] = chord

    def action(self, symbol: int, modifiers: int) -> str | None:
        return {chord: name for name, chord in self._chords.items()}.get((symbol, modifiers & _HELD))

    def label(self, action: str) -> str:
        if (chord := self[action]) is None:
            return ""
        held = [name for modifier, name in _MODIFIERS.items() if chord[1] & modifier]
        return "+".join([*held, symbol_string(chord[0]).lstrip("_")])
