"""The panels round the table. They are one draw call, and are built again only when what they say changes."""

from __future__ import annotations

import textwrap

import arcade
from arcade.types import RGBOrA255

import arcade_primeperf as pp

from .commander import Commander
from .easel import BLUE, DIM, EDGE, GOLD, GREEN, PANEL, RAISED, RED, SOFT, TEXT, Easel
from .keep import RINGS, art
from .rules import encounter
from .rules.combatant import Combatant
from .rules.stats import CONDITIONS, Ability
from .showcase import Showcase

_TONES = {"plain": SOFT, "good": GREEN, "bad": RED, "story": GOLD}
_MARGIN, _SIDE = 10, 236
_MOST_PORTRAITS, _LOG_LINES = 10, 11
_NOTICE_SECONDS = 3.0
_KEYS = (
    ("G", "Game master's view"),
    ("T", "Add 100 tokens"),
    ("W", "Next weather"),
    ("A", "Autoplay"),
    ("R", "Restart"),
    ("F10", "All speed-ups on/off"),
    ("F12", "Frame times"),
)


def _summary(ability: Ability) -> tuple[str, str]:
    shape = {"circle": "circle", "burst": "all round", "cone": "cone", "line": "line"}.get(ability.shape)
    reach = shape or ("melee" if ability.range == 1 else f"{5 * ability.range} ft")
    return f"{ability.dice} \u00b7 {reach}", "heals and cures" if ability.heals else ability.inflicts or ""


class Hud:
    def __init__(self, commander: Commander, showcase: Showcase) -> None:
        self._commander, self._showcase = commander, showcase
        self._fight, self._stage = commander.fight, commander.stage
        self.easel, self._tip = Easel(), pp.Sign()
        self.pointed: str | None = None
        self._said: object = None
        self._tipped: object = None
        self._notice, self._notice_left = "", 0.0
        commander.table.overlays.append(self._tip)

    def announce(self, notice: str) -> None:
        self._notice, self._notice_left = notice, _NOTICE_SECONDS

    def update(self, delta_time: float, hovered: object, autoplay: bool) -> None:
        commander, window = self._commander, arcade.get_window()
        self._notice_left = max(self._notice_left - delta_time, 0)
        inspected = self._stage.combatants.get(hovered) if isinstance(hovered, pp.Token) else None
        mode = (
            autoplay,
            commander.table.game_master,
            len(self._showcase.crowd),
            self._notice_left and self._notice,
        )
        choice = commander.is_listening, commander.chosen, self.pointed, inspected
        if (said := (window.size, self._stage.revision, mode, choice)) != self._said:
            self._said = said
            self._build(window, inspected, autoplay)
        if (caption := commander.caption) != self._tipped:
            self._tipped = caption
            self._tip.clear()
            if caption:
                self._tip.text(caption[0], *caption[1], 24, TEXT if caption[2] else RED, outlined=True)

    def draw(self) -> None:
        if self._notice_left:
            pp.draw_panel(self._notice_rect * self.easel.zoom)
        self.easel.sign.draw()

    def _portrait(self, one: Combatant, x: float, y: float, size: float, edge: RGBOrA255) -> None:
        self.easel.portrait(art(one.creature.art), x, y, size, edge)

    def _health(self, one: Combatant, x: float, y: float, width: float, height: float) -> None:
        bar = self._stage.tokens[one].bars.get("health")  # the rules are ahead of what has been shown
        share = bar.fraction if bar else 0
        self.easel.meter(x, y, width, height, share, GREEN if share > 0.5 else GOLD if share > 0.25 else RED)

    def _build(self, window: arcade.Window, inspected: Combatant | None, autoplay: bool) -> None:
        self.easel.start(window)
        if self._notice_left:
            self.easel.write(self._notice, self._notice_rect.x, self._notice_rect.y, 22, GOLD, "center")
        if self._commander.table.game_master:
            self._game_masters_bar()
        else:
            self._goals()
            self._initiative()
            self._log()
            self._keys(autoplay)
            self._actions(self._stage.actor)
        if inspected:
            self._inspector(inspected)
        if self._fight.outcome and not self._stage.is_busy and not self._commander.table.game_master:
            self._ending(self._fight.outcome)

    @property
    def _notice_rect(self) -> arcade.Rect:
        return arcade.XYWH(self.easel.width / 2, self.easel.height - 120, 340, 52)

    def _game_masters_bar(self) -> None:
        table, rect = self._commander.table, arcade.XYWH(self.easel.width / 2, 22, 900, 28)
        self.easel.panel("bar", rect)
        counts = f"{len(table.tokens)} tokens, {len(table.walls)} walls, {len(table.lights)} lights"
        self.easel.write(f"GAME MASTER   {counts}", rect.left + 14, rect.y, 13, GOLD)
        keys = "G  back to the fight      T  add 100 tokens      W  weather      F10  all speed-ups"
        self.easel.write(keys, rect.right - 14, rect.y, 12, TEXT, "right")

    def _goals(self) -> None:
        fight, rect = self._fight, arcade.LBWH(_MARGIN, self.easel.height - _MARGIN - 104, _SIDE, 104)
        self.easel.panel("goals", rect)
        self.easel.write("The Dragon's Keep", rect.left + 12, rect.top - 20, 16, GOLD)
        self.easel.write(f"Round {fight.round}", rect.right - 12, rect.top - 21, 12, DIM, "right")
        goals = [(words, not fight.named[name].is_up) for name, words in encounter.GOALS.items()]
        goals.append(
            (f"Clues found: {len(fight.found)} of {len(fight.notes)}", len(fight.found) == len(fight.notes))
        )
        for index, (words, is_done) in enumerate(goals):
            y, ink = rect.top - 46 - 20 * index, GREEN if is_done else DIM if index == 2 else TEXT
            self.easel.box(arcade.XYWH(rect.left + 18, y, 11, 11), GREEN if is_done else RAISED, ink, 1.2)
            self.easel.write(words, rect.left + 31, y, 13, ink)

    def _initiative(self) -> None:
        order, actor = self._fight.initiative, self._stage.actor
        first = order.index(actor) if actor in order else 0
        order = list(filter(self._stage.is_seen, order[first:] + order[:first]))[:_MOST_PORTRAITS]
        rect = arcade.XYWH(self.easel.width / 2, self.easel.height - _MARGIN - 33, 50 * len(order) + 14, 66)
        self.easel.panel("initiative", rect)
        for index, one in enumerate(order):
            x, size = rect.left + 32 + 50 * index, 48 if one is actor else 40
            self._portrait(one, x, rect.y + 4, size, GOLD if one is actor else RINGS[one.side])
            self._health(one, x, rect.bottom + 8, size, 4)

    def _log(self) -> None:
        lines = [
            (line, _TONES[told.tone]) for told in self._stage.log for line in textwrap.wrap(told.line, 39)
        ][-_LOG_LINES:]
        rect = arcade.LBWH(_MARGIN, _MARGIN, _SIDE, 36 + 15 * len(lines))
        self.easel.panel("log", rect)
        self.easel.write("COMBAT LOG", rect.left + 12, rect.top - 15, 10, DIM)
        for index, (line, ink) in enumerate(lines):
            self.easel.write(line, rect.left + 12, rect.top - 34 - 15 * index, 11, ink)

    def _keys(self, autoplay: bool) -> None:
        rect = arcade.LBWH(self.easel.width - _MARGIN - 176, _MARGIN, 176, 14 + 21 * len(_KEYS))
        self.easel.panel("keys", rect)
        for index, (name, words) in enumerate(_KEYS):
            y, is_on = rect.top - 18 - 21 * index, autoplay and name == "A"
            self.easel.box(arcade.XYWH(rect.left + 24, y, 30, 17), RAISED, EDGE, radius=4)
            self.easel.write(name, rect.left + 24, y, 11, GOLD, "center")
            self.easel.write(words + " is on" * is_on, rect.left + 46, y, 12, GOLD if is_on else SOFT)

    def _actions(self, actor: Combatant) -> None:
        middle = (self.easel.width + _SIDE - 176) / 2
        if self._fight.outcome and not self._stage.is_busy:
            return
        if not actor.is_hero:
            self._hint(
                middle, 30, f"{actor.name if self._stage.is_seen(actor) else 'The garrison'} acts\u2026", RED
            )
            return
        rect = arcade.XYWH(middle, _MARGIN + 38, 730, 76)
        self.easel.panel("actions", rect)
        self._portrait(actor, rect.left + 38, rect.y, 60, RINGS[actor.side])
        left = rect.left + 78
        self.easel.write(actor.name, left, rect.top - 19, 16)
        self.easel.write(f"{actor.health}/{actor.stats.health}", left + 124, rect.top - 20, 12, DIM, "right")
        self._health(actor, left + 62, rect.y, 124, 8)
        self.easel.meter(left + 36, rect.bottom + 18, 72, 8, min(actor.steps / actor.stats.speed, 1), BLUE)
        self.easel.write(f"{5 * actor.steps} ft", left + 124, rect.bottom + 18, 12, BLUE, "right")
        for index, ability in enumerate(actor.stats.abilities):
            self._ability(index, ability, actor, arcade.XYWH(rect.left + 282 + 138 * index, rect.y, 132, 60))
        end = arcade.XYWH(rect.right - 53, rect.y, 90, 60)
        is_urged = actor.has_acted or self.pointed == "end"
        self.easel.panel("end", end, (88, 66, 26) if is_urged else RAISED, GOLD if is_urged else EDGE)
        self.easel.write("End turn", end.x, end.y + 8, 14, TEXT, "center")
        self.easel.write("Space", end.x, end.y - 12, 11, GOLD, "center")
        if self._commander.is_listening and (hint := self._advice(actor)):
            self._hint(middle, rect.top + 20, hint, GOLD)

    def _ability(self, index: int, ability: Ability, actor: Combatant, rect: arcade.Rect) -> None:
        wait = actor.cooldowns.get(ability)
        is_ready = not (wait or actor.has_acted)
        is_chosen = is_ready and index == self._commander.chosen
        fill = (
            (62, 56, 70) if is_ready and self.pointed == str(index) else RAISED if is_ready else (24, 24, 32)
        )
        self.easel.panel(str(index), rect, fill, GOLD if is_chosen else EDGE, 2 if is_chosen else 1)
        numbers, effect = _summary(ability)
        self.easel.write(ability.name, rect.left + 10, rect.top - 15, 14, TEXT if is_ready else DIM)
        self.easel.write(str(index + 1), rect.right - 9, rect.top - 14, 11, GOLD, "right")
        self.easel.write(numbers, rect.left + 10, rect.y - 3, 11, SOFT if is_ready else DIM)
        rest = f"every {ability.cooldown} turns" if ability.cooldown else "every turn"
        footnote = f"ready in {wait} turn{'s' * (wait > 1)}" if wait else effect or rest
        self.easel.write(
            footnote, rect.left + 10, rect.bottom + 12, 11, RED if wait else (ability.glow or DIM)
        )

    def _advice(self, actor: Combatant) -> str | None:
        commander = self._commander
        if commander.chosen:
            return f"Click to aim {commander.ability.name}, or right-click to put it away."
        if not commander.has_struck:
            step = (
                "Now click a foe to attack"
                if commander.has_walked
                else "Click a blue cell to move, or a foe to attack"
            )
            return f"{step}. Keys 1, 2 and 3 choose an ability."
        if self._fight.round == 1 and actor.has_acted:
            return "Use any moves that are left, then press Space to end the turn."
        if not self._fight.threats and self._fight.named["Captain"].is_up:
            return "The Captain is in the hall, north of the courtyard. Click a door to open it."
        return None

    def _hint(self, x: float, y: float, words: str, ink: RGBOrA255) -> None:
        self.easel.box(arcade.XYWH(x, y, 7 * len(words) + 30, 26), PANEL, (*ink[:3], 140), radius=13)
        self.easel.write(words, x, y, 13.5, ink, "center")

    def _inspector(self, one: Combatant) -> None:
        notes = [
            (f"{name.capitalize()} ({turns})", CONDITIONS[name].summary)
            for name, turns in one.conditions.items()
        ]
        if one.is_up and not one.awake:
            notes.insert(0, ("Asleep", "easy to hit"))
        height = 76 + 32 * len(notes) + 6 * bool(notes)
        rect = arcade.LBWH(_MARGIN, self.easel.height - 2 * _MARGIN - 104 - height, _SIDE, height)
        self.easel.box(rect, PANEL, EDGE)
        self._portrait(one, rect.left + 38, rect.top - 38, 56, RINGS[one.side])
        left = rect.left + 76
        self.easel.write(one.name, left, rect.top - 20, 15)
        self._health(one, left + 74, rect.top - 38, 148, 7)
        self.easel.write(
            f"{one.health}/{one.stats.health} health, armour {one.stats.armor}", left, rect.top - 56, 11, DIM
        )
        for index, (title, summary) in enumerate(notes):
            self.easel.write(title, rect.left + 12, rect.top - 83 - 32 * index, 12, GOLD)
            self.easel.write(summary, rect.left + 12, rect.top - 97 - 32 * index, 11, SOFT)

    def _ending(self, outcome: str) -> None:
        won, rect = (
            outcome == "victory",
            arcade.XYWH(self.easel.width / 2, self.easel.height / 2 + 30, 460, 190),
        )
        self.easel.panel("ending", rect, (17, 17, 25, 245), GOLD if won else RED, 2)
        self.easel.write(outcome.capitalize(), rect.x, rect.top - 48, 46, GOLD if won else RED, "center")
        story = (
            f"The keep is taken, in {self._fight.round} rounds."
            if won
            else "The last of the heroes has fallen."
        )
        self.easel.write(story, rect.x, rect.y - 2, 16, TEXT, "center")
        button = arcade.XYWH(rect.x, rect.bottom + 42, 170, 40)
        self.easel.panel("restart", button, (88, 66, 26) if self.pointed == "restart" else RAISED, GOLD)
        self.easel.write("Play again (R)", button.x, button.y, 15, TEXT, "center")
