"""GIF, WebP and APNG as tokens and tiles."""

import pytest
from maps import BLUE, GREEN, RED, save_animation, save_image
from PIL import Image

import arcade_primeperf as pp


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
