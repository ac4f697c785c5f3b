"""GIF, WebP and APNG as tokens and tiles."""

import arcade
import pytest
from maps import BLUE, GREEN, RED, save_animation, save_image
from PIL import Image

import arcade_primeperf as pp
from arcade_primeperf.scene.playing import Playing


@pytest.mark.parametrize("extension", ["gif", "webp", "png"])
def test_tokens_and_tiles_play_each_frame_for_its_time(tmp_path, canvas, extension):
    path, table = save_animation(tmp_path / f"fire.{extension}"), pp.Tabletop()
    table.tokens.append(pp.AnimatedToken(path, 2, 100, 100, name="Wisp"))
    table.tiles.append(pp.AnimatedTile(str(path), center_x=200, center_y=100))
    for step, color in ((0.09, RED), (0.02, GREEN), (0.18, GREEN), (0.02, BLUE), (0.3, RED)):
        table.update(step)
        picture = canvas.shot(table)
        assert tuple(picture[100, 115]) == tuple(picture[100, 200]) == color


def test_a_paused_token_keeps_its_frame_and_a_new_animation_starts_over(tmp_path):
    token = pp.AnimatedToken(save_animation(tmp_path / "a.gif"))
    token.update_animation(0.15)
    token.playing = False
    token.update_animation(0.2)
    assert token.texture is token.textures[1]
    token.animation = pp.load_animation(save_image(tmp_path / "still.png"))
    assert (token.time, token.size, len(token.textures)) == (0, (40, 40), 1)


def test_frames_with_no_time_last_as_in_a_browser(tmp_path):
    assert pp.load_animation(save_animation(tmp_path / "a.gif", (0, 10, 20))).duration_ms == 220


def test_an_apngs_poster_is_not_a_frame(tmp_path):
    poster, *frames = (Image.new("RGBA", (8, 8), color) for color in (RED, GREEN, BLUE))
    poster.save(tmp_path / "a.png", save_all=True, append_images=frames, default_image=True, duration=50)
    keyframes = pp.load_animation(tmp_path / "a.png").keyframes
    assert [frame.texture.image.getpixel((0, 0))[:3] for frame in keyframes] == [GREEN, BLUE]


def test_a_still_webp_keeps_its_alpha(tmp_path):
    path = save_image(tmp_path / "a.webp", Image.new("RGBA", (8, 8), (10, 20, 30, 40)))
    assert pp.AnimatedTile(path).texture.image.getpixel((0, 0)) == (10, 20, 30, 40)


class Hero(pp.Token):
    def __init__(self, path):
        super().__init__(path, 2, 100, 100)
        self.animation, self.time = "walk", "noon"  # a game's own names


@pytest.mark.parametrize("extension", ["gif", "webp", "png"])
@pytest.mark.parametrize("make", [lambda path: pp.Token(str(path), 2, 100, 100), Hero])
def test_a_plain_token_plays_its_file(tmp_path, canvas, extension, make):
    table = pp.Tabletop()
    table.tokens.append(make(save_animation(tmp_path / f"fire.{extension}")))
    for step, color in ((0.09, RED), (0.02, GREEN), (0.2, BLUE), (0.3, RED)):
        table.update(step)
        assert tuple(canvas.shot(table)[100, 115]) == color


def test_a_plain_token_keeps_a_texture_that_the_game_gives_it(tmp_path):
    token = pp.Token(save_animation(tmp_path / "a.gif"))
    token.texture = corpse = arcade.load_texture(save_image(tmp_path / "corpse.png"))
    token.update_animation(0.15)
    assert token.texture is corpse


def test_a_still_token_is_loaded_by_arcade_and_costs_nothing_in_an_update(tmp_path, monkeypatch):
    path, table, calls = save_image(tmp_path / "a.png"), pp.Tabletop(), []
    monkeypatch.setattr(Playing, "update_animation", lambda token, seconds: calls.append(token))
    table.tokens.extend([pp.Token(path), pp.Token(), pp.Token(save_animation(tmp_path / "a.gif"))])
    table.update()
    assert (table.tokens[0].texture, calls) == (arcade.Sprite(path).texture, [table.tokens[2]])


def test_a_moving_token_has_the_hit_box_of_its_first_frame(tmp_path):
    first, second = (arcade.make_circle_texture(30, color).image for color in (RED, GREEN))
    first.save(path := tmp_path / "a.png", save_all=True, append_images=[second])
    assert pp.Token(path).hit_box.points == arcade.Sprite(path).hit_box.points
