"""Sprites that play are copied, pickled and undone like any others."""

import copy
import pickle

import arcade
import pytest
from maps import BLUE, GREEN, RED, save_animation, save_image
from videos import color_of, is_near, save_video, wait_until

import arcade_primeperf as pp


@pytest.fixture(params=["a.gif", "a.webm"])
def path(request, tmp_path):
    """Red, green and blue, for a tenth of a second each."""
    path = tmp_path / request.param
    return save_animation(path, (100,) * 3) if path.suffix == ".gif" else save_video(path, [RED, GREEN, BLUE])


def play(sprite, seconds, color):
    sprite.update_animation(seconds)
    wait_until(lambda: sprite.update_animation(0) or is_near(color_of(sprite), color))


@pytest.mark.parametrize("kind", [pp.Token, pp.AnimatedToken, pp.AnimatedTile])
@pytest.mark.parametrize("copier", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_plays_on_from_the_same_frame_by_itself(path, kind, copier):
    original = kind(path, (2, 3), 50, 60)
    play(original, 0.15, GREEN)
    twin = copier(original)
    assert is_near(color_of(twin), GREEN)
    assert (twin.size, twin.hit_box.points) == (original.size, original.hit_box.points)
    play(twin, 0.1, BLUE)
    play(original, 0, GREEN)


def test_a_saved_table_plays_on_without_the_file(path, tmp_path):
    table = pp.load_map(path, grid_size=10)
    table.tokens.append(pp.Token(path))
    for sprite in (*table.tiles, *table.tokens):
        play(sprite, 0.15, GREEN)
    pp.save_table(table, tmp_path / "night.table")
    table = pp.load_table(tmp_path / "night.table")
    path.unlink()
    for sprite in (table.tiles[0], table.tokens[0]):
        assert is_near(color_of(sprite), GREEN)
        play(sprite, 0.1, BLUE)


def test_playing_is_no_edit_but_a_new_texture_a_pause_and_a_new_animation_are(path, tmp_path):
    table = pp.Tabletop()
    table.tokens.extend([plain := pp.Token(path), animated := pp.AnimatedToken(path)])
    history, corpse = pp.History(table), save_image(tmp_path / "corpse.png")
    with history.step():
        plain.texture, animated.playing = arcade.load_texture(corpse), False
    with history.step():
        animated.animation = pp.load_animation(corpse)
    history.undo()
    assert is_near(color_of(animated), RED) and not animated.playing
    history.undo()
    with history.step():
        play(plain, 0.15, GREEN)
        play(animated, 0.25, BLUE)
    assert not history.can_undo
