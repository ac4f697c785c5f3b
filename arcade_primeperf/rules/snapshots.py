"""Snapshots of all that is on a table, renewed only where the change trackers point."""

from collections.abc import Iterable
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary, WeakSet, finalize

import arcade

from .._compat.sprites import lists_of
from ..scene import state
from ..scene.changes import ALL, VISION, ChangeLog
from ..scene.edits import Edit, Splice, contents_of, difference, is_object
from ..scene.saveable import name_of
from ..scene.tracker import TrackedList, extract
from .fog import FogOfWar
from .fog_edit import FogEdit, FogSnapshot
from .lights import LightSources
from .silent_edits import SilentEdits

_CONTAINERS = list, dict, set
Parts = dict[int, tuple[Any, Any]]  # by id: a container within an object, and its contents


class _Snapshot(NamedTuple):
    values: dict[str, Any]
    parts: Parts


class Snapshots:
    def __init__(self) -> None:
        # Weak, so that an object which has left the table is remembered for just as long as it could return.
        self._objects: WeakKeyDictionary[Any, _Snapshot] = WeakKeyDictionary()
        self._members: WeakKeyDictionary[Any, list[Any]] = WeakKeyDictionary()
        self._versions: WeakKeyDictionary[ChangeLog, int] = WeakKeyDictionary()
        self._fogs: WeakKeyDictionary[FogOfWar, FogSnapshot] = WeakKeyDictionary()
        self._unreported: WeakSet[Any] = WeakSet()  # sprites with a game's attributes, which tell no one
        self._silent = SilentEdits()
        self._touched: WeakSet[Any] = WeakSet()
        state.watchers.append(watcher := self._touched.add)
        finalize(self, state.watchers.remove, watcher)

    def look(self, table: Any, lights: LightSources, in_step: bool) -> list[Edit]:
        """Renew the snapshots, and return what has changed since the last call."""
        self._edits: list[Edit] = []
        self._seen: set[int] = set()
        self._waiting, self._in_step, self._tokens = [table], in_step, table.tokens
        self._visit_waiting()
        tokens = extract(table.tokens).sprites
        self._waiting += (tokens.get(slot // 2) for slot in self._changed(lights, VISION) if slot % 2)
        self._waiting += (thing for thing in self._touched if thing in self._objects)
        self._waiting += filter(self._has_other_data, self._unreported)
        self._waiting += self._silent.find()
        self._visit_waiting()
        self._touched.clear()
        edits, self._edits = self._edits, []
        return edits

    def _changed(self, log: ChangeLog, *categories: int) -> list[int]:
        since, self._versions[log] = self._versions.get(log, 0), log.version
        return [] if since == log.version else log.changed(since, *categories).tolist()

    def _has_other_data(self, sprite: Any) -> bool:
        values, parts = self._objects[sprite]
        own = {name: value for name, value in values.items() if name not in state.attributes_of(sprite)}
        pairs = (
            (sprite, own, state.own_attributes(sprite)),
            *((*p, contents_of(p[0])) for p in parts.values()),
        )
        return any(difference(*pair) for pair in pairs)

    def _visit_waiting(self) -> None:
        while self._waiting:
            if (thing := self._waiting.pop()) is None or id(thing) in self._seen:
                continue
            self._seen.add(id(thing))
            if isinstance(thing, FogOfWar):
                old, self._fogs[thing] = FogEdit.since(thing, self._fogs.get(thing))
                self._note(old)
            else:
                self._visit(thing)

    def _note(self, edit: Edit | None) -> None:
        if edit:
            self._edits.append(edit)

    def _visit(self, thing: Any) -> None:
        old, new = self._objects.get(thing), _Snapshot(contents_of(thing), {})
        self._objects[thing] = new
        self._find_parts(new.values.values(), new.parts)
        if isinstance(thing, arcade.SpriteList):
            self._visit_members(thing)
        elif isinstance(thing, arcade.Sprite) and _can_change_unreported(thing, new.parts):
            self._unreported.add(thing)
        if isinstance(thing, arcade.Sprite) and self._is_followed(thing):
            containers = [part for part in new.parts.values() if isinstance(part[0], _CONTAINERS)]
            self._silent.note(thing, containers, is_token=thing in self._tokens)
        if old:
            self._note(difference(thing, old.values, new.values))
            for key, (part, contents) in old.parts.items():
                self._note(
                    difference(part, contents, new.parts[key][1] if key in new.parts else contents_of(part))
                )

    def _find_parts(self, values: Iterable[Any], parts: Parts) -> None:
        for value in values:
            if type(value) in state.ATOMS or id(value) in parts:
                continue
            if isinstance(value, tuple):
                self._find_parts(value, parts)
            elif is_object(value):
                if not self._is_followed(value):
                    self._waiting.append(value)
            elif isinstance(value, (*_CONTAINERS, state.Stateful)) or name_of(type(value)):
                parts[id(value)] = value, (contents := contents_of(value))
                self._find_parts(contents.values() if isinstance(contents, dict) else contents, parts)

    def _is_followed(self, thing: Any) -> bool:
        """Whether a list will say when it changes."""
        return any(sprites in self._members for sprites in lists_of(thing))

    def _visit_members(self, sprites: arcade.SpriteList[Any]) -> None:
        before, suspects = self._members.get(sprites), list[Any]()
        if before != sprites.sprite_list:
            self._members[sprites] = after = sprites.sprite_list.copy()
            if before is not None:
                self._note(splice := Splice.between(sprites, before, after))
                suspects += self._still_of_interest([sprite for _, sprite in splice.removed])
        if isinstance(sprites, TrackedList):
            data = extract(sprites)
            suspects += map(data.sprites.get, self._changed(data, *ALL))
        else:
            suspects += sprites
        self._waiting += filter(is_object, suspects)

    def _still_of_interest(self, removed: list[Any]) -> list[Any]:
        """A step may have edited them first. Others are let go, since they may refer to each other."""
        for sprite in removed:
            if not self._is_followed(sprite):
                self._silent.forget(sprite)
            if not (self._in_step or self._is_followed(sprite)):
                self._unreported.discard(sprite)
                self._objects.pop(sprite, None)
        return removed if self._in_step else []


def _can_change_unreported(sprite: arcade.Sprite, parts: Parts) -> bool:
    """In ways that only reading it in full would show."""
    is_a_games = state.kind_of(type(sprite)).base is not type(sprite)
    if is_a_games and not type(sprite).__module__.startswith("arcade."):
        return True
    holds_objects = any(not isinstance(part, _CONTAINERS) for part, _ in parts.values())
    return holds_objects or bool(state.own_attributes(sprite))
