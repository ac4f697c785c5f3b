"""Shows on the table what the rules report, one event at a time."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator

from PIL import Image

import arcade_primeperf as pp

from .floor_plan import CELL, HEIGHT, WIDTH, Point
from .flourishes import Blast, Bolt, Flourish, Missile
from .keep import RINGS, bare_keep, make_token
from .rules import aiming
from .rules.combatant import Combatant
from .rules.events import Event, Told, TurnBegan, Used, Walked
from .rules.fight import Fight

_LANTERNS = {"Odo": (255, 214, 150), "Ysolde": (150, 200, 255)}
_INKS = {"plain": (205, 210, 222), "good": (255, 250, 225), "bad": (255, 96, 84), "story": (255, 220, 110)}
_VAULT = 2200, 1300, 2500, 1600
_HEALING = (120, 240, 140)
_FOUND = (255, 215, 110)


def _stolen_plans() -> Image.Image:
    """The heroes know the keep's rooms, though not who is in them, nor that there is a vault."""
    known = Image.new("L", (WIDTH // 10, HEIGHT // 10), 255)
    left, bottom, right, top = _VAULT
    known.paste(0, (left // 10, (HEIGHT - top) // 10, right // 10, (HEIGHT - bottom) // 10))
    return known


class Stage:
    def __init__(self, fight: Fight) -> None:
        self.fight, self.table = fight, fight.table
        self.tokens = {one: make_token(one.creature) for one in fight.everyone}
        self.combatants = {token: one for one, token in self.tokens.items()}
        self.log: deque[Told] = deque(maxlen=12)
        self.actor = fight.current  # whose turn is on show; the rules may be further on
        self.revision = 0
        self._plans = bare_keep()
        self._doors = [
            pair for pair in zip(self.table.walls, self._plans.walls, strict=True) if pair[0].is_door
        ]
        for door, known in self._doors:
            known.open = door.open
        self.mover, self.numbers = pp.Mover(7 * CELL), pp.FloatingNumbers(0.34 * CELL, 1.3, needs_sight=False)
        self._marker = pp.TurnMarker()
        self._flourishes: list[Flourish] = []
        self._script: Iterator[float] | None = None
        self._wait = 0.0
        self._set_table()

    def _set_table(self) -> None:
        table = self.table
        for one, token in self.tokens.items():
            token.bars = {"health": pp.Bar(0, one.stats.health), "moves": pp.Bar(0, one.stats.speed)}
            if one.is_hero:
                token.darkvision = 3 * CELL
            if color := _LANTERNS.get(one.name):
                token.light = pp.Light(bright=0.6 * CELL, dim=2.5 * CELL, color=color, color_strength=0.15)
        table.tokens.extend(self.tokens.values())
        table.party = [self.tokens[hero] for hero in self.fight.heroes]
        table.fog.restore(_stolen_plans())
        table.marks.append(self._marker)
        table.overlays += [self.mover, self.numbers]
        self._dress_all()

    @property
    def is_busy(self) -> bool:
        return bool(self._script or self.fight.events)

    def is_seen(self, one: Combatant) -> bool:
        return one.is_hero or self.table.game_master or self.table.party_sees(self.tokens[one])

    def update(self, delta_time: float) -> None:
        self._flourishes = [flourish for flourish in self._flourishes if flourish.update(delta_time)]
        self._wait -= delta_time
        while self._wait <= 0 and self.is_busy:
            if not self._script:
                self._script = self._play(self.fight.events.popleft())
                self.revision += 1
            if (pause := next(self._script, None)) is None:
                self._script = None
                self.known_keep()  # what the party saw on the way, it remembers
                if not self.fight.events:
                    self._dress_all()
                    self.revision += 1
            self._wait = pause or 0

    def _dress_all(self) -> None:
        for one in self.tokens:
            self._dress(one)
        self.dress_notes()

    def known_keep(self) -> pp.Tabletop:
        """The walls that the party plans by. A door that was opened or shut unseen is as it was before."""
        for door, known in self._doors:
            if known.open != door.open and self.table.party_sees(door):
                known.open = door.open
        return self._plans

    def dress_notes(self) -> None:
        for note in self.fight.notes:
            is_found = note in self.fight.found
            note.color = _FOUND if is_found else (255, 255, 255)
            note.label_display = "hover" if is_found or self.table.game_master else "never"

    def _dress(self, one: Combatant) -> None:
        token = self.tokens[one]
        if one.is_up or one.is_hero:
            for bar, value in zip(token.bars.values(), (one.health, one.steps), strict=True):
                bar.value = value
            token.effects = [*["unconscious"] * (not one.awake), *one.conditions]
            token.ring, token.overlay = RINGS[one.side], None if one.is_up else "unconscious"
            token.color = (255, 255, 255) if one.is_up else (120, 120, 135)
            if one.awake and token.position != one.middle() and not self.is_busy:
                self.mover.move(token, [one.middle()])  # sleepers sprawl off their cells
        elif token.bars:
            token.bars, token.effects, token.name_display = {}, (), "never"
            token.ring, token.color, token.footprint = None, (120, 95, 95, 190), 0.6 * one.size * CELL
            token.overlay, token.angle = "dead", 70 if one.size == 1 else 15
            token.scale = 0.8 * token.scale_x
            self._stack()

    def _stack(self) -> None:
        """The living step over the dead, and no wing hides the one whose turn it is."""
        places = {token: place if token.bars else -1 for place, token in enumerate(self.tokens.values())}
        if (acting := self.tokens[self.actor]).bars:
            places[acting] = len(places)
        self.table.tokens.sort(key=lambda token: places.get(token, len(places)))

    def _play(self, event: Event) -> Iterator[float]:
        """Yields the seconds to wait before it goes on."""
        match event:
            case TurnBegan(who):
                self.actor, self._marker.token = who, self.tokens[who]
                self._stack()
                self._marker.color = (255, 205, 90) if who.is_hero else (255, 110, 90)
                if not who.is_hero and self.is_seen(who):
                    yield 0.2
            case Walked(who, path):
                self.mover.move(self.tokens[who], map(who.middle, path))
                yield from self._until_still(who)
            case Used():
                yield from self._use(event)
            case Told(_, tone, who, caption):
                if not who or self.is_seen(who):
                    self.log.append(event)
                if who:
                    self._dress(who)
                    if caption and self.is_seen(who):
                        self.say(caption, who.middle(), tone)
                        yield 0.1 if self.fight.events else 0.45

    def say(self, caption: str, point: Point, tone: str = "story") -> None:
        is_number = caption[0] in "+-"
        color = _HEALING if caption[0] == "+" else _INKS[tone]
        self.numbers.add(caption, point, color, self.numbers.size * (1.25 if is_number else 0.8))

    def _until_still(self, who: Combatant) -> Iterator[float]:
        while self.mover.is_moving(self.tokens[who]):
            yield 0.01

    def _use(self, used: Used) -> Iterator[float]:
        who, ability, aim = used
        start, glow = who.middle(), ability.glow
        if ability.range > 1 and ability.shape in ("target", "circle") and aim != start:
            self._flourishes.append(Missile(self.table, start, aim, glow))
            yield self._flourishes[-1].seconds
        if ability.is_area or ability.heals:
            shape = aiming.area(who, ability, aim) if ability.is_area else pp.CircleTemplate(aim, 0.7 * CELL)
            if isinstance(shape, pp.LineTemplate) and glow:
                self._flourishes.append(Bolt(self.table, shape, glow))
            else:
                self._flourishes.append(Blast(self.table, shape, glow))
            yield 0.3
        elif ability.range == 1:
            lunge = start[0] + 0.4 * (aim[0] - start[0]), start[1] + 0.4 * (aim[1] - start[1])
            self.mover.move(self.tokens[who], [lunge, start], speed=4 * CELL)
            yield 0.12
