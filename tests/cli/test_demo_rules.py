"""The demo's rules, without a window."""

import pytest

from demo_game.keep import bare_keep
from demo_game.rules import aiming
from demo_game.rules.events import Told
from demo_game.rules.fight import Fight, Refused
from demo_game.rules.tactics import give_order


def play(seed):
    fight = Fight(bare_keep(), seed)
    while not fight.outcome and fight.round < 40:
        give_order(fight)
        cells = [cell for one in fight.everyone if one.is_up for cell in one.covers()]
        assert len(cells) == len(set(cells))
    return fight


def turn_of(name, fight=None):
    """The others pass until then."""
    fight = fight or Fight(bare_keep(), 0)
    while fight.current.name != name:
        fight.end_turn()
    return fight, fight.current


def story(fight):
    return [event.line for event in fight.events if isinstance(event, Told)]


def test_every_fight_ends_and_either_side_can_win():
    fights = [play(seed) for seed in range(20)]
    assert {fight.outcome for fight in fights} == {"victory", "defeat"}
    assert story(play(3)) == story(fights[3]) != story(fights[4])


def test_a_turn_has_one_action_and_so_many_steps():
    fight, ranger = turn_of("Tamsin")
    bow, archer = ranger.stats.abilities[0], fight.named["Archer 1"]
    fight.walk((13, 4))
    assert ranger.steps == ranger.stats.speed - 1
    with pytest.raises(Refused, match="Cannot get there"):
        fight.walk((5, 5))
    with pytest.raises(Refused, match="Choose a foe"):
        fight.use(bow, fight.named["Odo"])
    fight.use(bow, archer)
    with pytest.raises(Refused, match="Action spent"):
        fight.use(bow, archer)


def test_a_door_stops_arrows_and_sleepers_wake_when_it_opens():
    fight, ranger = turn_of("Tamsin")
    door = next(door for door in fight.doors if door.position == (1650, 1000))
    guard, bow = fight.named["Guard 4"], ranger.stats.abilities[0]
    with pytest.raises(Refused, match="Too far"):
        fight.use_door(door)
    fight.place(ranger, (16, 9))
    with pytest.raises(Refused, match="No line of sight"):
        fight.use(bow, guard)
    assert not guard.awake
    fight.use_door(door)
    assert guard.awake
    assert fight.named["Captain"] in fight.initiative
    assert not fight.named["Cook"].awake
    fight.use(bow, guard)


def test_conditions_change_the_rules_and_expire():
    fight, fighter = turn_of("Brannoc")
    guard, health = fight.named["Guard 1"], fighter.health
    chance = aiming.hit_chance(fighter, guard)
    fighter.conditions = {"restrained": 2, "poisoned": 2}
    assert aiming.hit_chance(fighter, guard) == pytest.approx(chance**2)
    fight.end_turn()
    turn_of("Brannoc", fight)
    assert list(fight.moves()) == [fighter.cell]
    assert fighter.health < health
    fight.end_turn()
    assert not fighter.conditions
    fighter.conditions, skipped = {"stunned": 1}, fight.round + 1
    assert turn_of("Brannoc", fight)[0].round > skipped


def test_a_fireball_burns_friends_too_and_then_must_recharge():
    fight, wizard = turn_of("Ysolde")
    fireball, before = wizard.stats.abilities[1], {one: one.health for one in fight.everyone}
    fight.use(fireball, (1640, 640))
    assert {one.name for one in before if one.health < before[one]} == {"Brannoc", "Vermithra"}
    assert fight.named["Vermithra"].awake
    fight.end_turn()
    with pytest.raises(Refused, match="Ready in 3 turns"):
        turn_of("Ysolde", fight)[0].use(fireball, (1640, 640))


def test_healing_raises_the_fallen_and_a_note_is_found_once():
    fight, cleric = turn_of("Odo")
    wizard = fight.named["Ysolde"]
    wizard.health = 0
    fight.use(cleric.stats.abilities[1], wizard)
    assert wizard in fight.initiative
    for _ in range(2):
        fight.place(cleric, (11, 5))
    assert sum("Coins glint" in line for line in story(fight)) == 1
