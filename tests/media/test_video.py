"""Video as maps, tiles and tokens."""

import gc
import os
import subprocess
import sys
import threading
import warnings

import arcade
import av
import numpy as np
import pytest
from maps import BLUE, GREEN, RED, YELLOW, load, scene, write
from pictures import GREY, assert_same
from videos import CODECS, COLORS, color_of, decoders, is_near, save_video, settle, wait_until

import arcade_primeperf as pp
from arcade_primeperf.media import decoder
from arcade_primeperf.media.video import VideoFrame
from arcade_primeperf.render.compositor.damage import Damage
from arcade_primeperf.render.gl.device import Device
from arcade_primeperf.render.sprites.regions import Regions


@pytest.fixture(autouse=True)
def _no_decoder_is_left():
    yield
    gc.collect()
    wait_until(lambda: not decoders())


def step(table, seconds, *sprites):
    table.update(seconds)
    settle(*sprites)


@pytest.mark.parametrize("name", CODECS)
def test_a_map_a_roof_and_a_token_play_and_loop(tmp_path, canvas, driver, name):
    table = pp.load_map(path := save_video(tmp_path / name))
    table.tokens.append(pp.Token(path, 2, 200, 100, name="Wisp"))
    table.roofs.append(pp.AnimatedTile(path, center_x=300, center_y=100))
    assert (table.bounds, table.tiles[0].animation.duration_ms) == ((0, 0, 32, 32), 400)
    for index in range(10):
        step(table, 0.1 if index else 0.05, *table.tiles, *table.tokens, *table.roofs)
        picture = canvas.shot(table)
        assert all(is_near(picture[place], COLORS[index % 4]) for place in ((9, 9), (100, 200), (100, 300)))


@pytest.mark.parametrize("name", ["vp9.webm", "vp8.webm"])
def test_webm_keeps_its_alpha(tmp_path, canvas, name):
    table = pp.Tabletop()
    table.tokens.append(pp.Token(save_video(tmp_path / name, alpha=True), 2, 100, 100))
    for color in (*COLORS, RED):
        picture = canvas.shot(table)
        assert is_near(picture[100, 80], color) and is_near(picture[100, 120], GREY[:3], 2)
        step(table, 0.1, *table.tokens)


@pytest.mark.parametrize("name", ["vp9.webm", "h264.mp4"])
def test_colours_follow_the_matrix_that_the_file_states(tmp_path, name):
    path = save_video(tmp_path / name, [(40, 200, 90)], matrix="ITU709")
    assert is_near(color_of(pp.AnimatedTile(path)), (40, 200, 90), 4)


def test_a_film_from_a_phone_stands_upright(tmp_path):
    assert pp.AnimatedTile(save_video(tmp_path / "a.mp4", size=(64, 32), turn=90)).size == (32, 64)


@pytest.mark.parametrize("name", CODECS)
def test_any_time_shows_its_own_frame(tmp_path, name):
    colors = [(5 * index,) * 3 for index in range(50)]
    tile = pp.AnimatedTile(save_video(tmp_path / name, colors), playing=False)
    for tenths in (
        1234,
        1,
        49,
        50,
        0,
        37,
        36,
        11,
        12,
        13,
        10**7 + 3,
        *np.random.default_rng(0).choice(200, 30),
    ):
        tile.time = tenths / 10 + 0.05
        settle(tile)
        assert is_near(color_of(tile), colors[tenths % 50], 2)


@pytest.mark.parametrize("name", ["vp9.webm", "h264.mp4"])
def test_frames_of_uneven_length_keep_their_times(tmp_path, name):
    tile = pp.AnimatedTile(save_video(tmp_path / name, starts=[0, 1, 40, 42]))
    for seconds, color in ((0.05, RED), (0.15, GREEN), (3.95, GREEN), (4.15, BLUE), (4.25, YELLOW)):
        tile.time = seconds
        settle(tile)
        assert is_near(color_of(tile), color)


def test_sprites_in_step_share_a_decoder_and_others_part_from_it(tmp_path):
    path, table = save_video(tmp_path / "a.webm"), pp.Tabletop()
    table.tokens.extend(pp.AnimatedToken(path) for _ in range(20))
    for _ in range(9):
        step(table, 0.1, *table.tokens)
    assert (len(decoders()), len({token.texture for token in table.tokens})) == (1, 1)
    ahead, paused, *rest = table.tokens
    ahead.time, paused.playing = ahead.time + 0.1, False
    step(table, 0.15, *table.tokens)
    assert is_near([color_of(token) for token in (paused, *rest, ahead)], [GREEN, *[BLUE] * 18, YELLOW])
    assert len(decoders()) == 2


def test_an_update_neither_decodes_nor_waits(tmp_path, monkeypatch):
    tile, threads, gate = pp.AnimatedTile(save_video(tmp_path / "a.webm")), set(), threading.Event()
    frame_at = decoder.Decoder.frame_at

    def held_up(*arguments):
        threads.add(threading.current_thread())
        gate.wait(20)
        return frame_at(*arguments)

    monkeypatch.setattr(decoder.Decoder, "frame_at", held_up)
    for _ in range(3):
        tile.update_animation(0.11)
    assert is_near(color_of(tile), RED)
    gate.set()
    settle(tile)
    assert is_near(color_of(tile), YELLOW) and threads == decoders()


@pytest.mark.parametrize("drop", ["kill", "clear", "pop", "hide"])
def test_its_thread_ends_when_a_sprite_is_dropped_or_made_invisible(tmp_path, canvas, drop):
    table = pp.Tabletop()
    table.tokens.extend([pp.Token(), pp.Token(save_video(tmp_path / "a.webm"), 1, 99, 99)])
    step(table, 0.15, table.tokens[1])
    canvas.shot(table)
    assert len(decoders()) == 1
    if drop == "hide":
        table.tokens[1].visible = False
        table.update()
    else:
        getattr(table.tokens[1] if drop == "kill" else table.tokens, drop)()
    canvas.shot(table)
    wait_until(lambda: not decoders())


@pytest.mark.parametrize("drop", ["pop", "clear"])
def test_a_removed_sprite_that_is_kept_has_no_thread_until_it_returns(tmp_path, drop):
    table = pp.Tabletop()
    table.tokens.append(token := pp.Token(save_video(tmp_path / "a.webm")))
    step(table, 0.15, token)
    getattr(table.tokens, drop)()
    wait_until(lambda: not decoders())
    table.tokens.append(token)
    step(table, 0.1, token)
    assert is_near(color_of(token), BLUE)


@pytest.mark.parametrize("size", [(64, 64), (1100, 40)])
def test_memory_stays_flat(tmp_path, canvas, size):
    table = pp.load_map(path := save_video(tmp_path / "a.webm", size=size))
    table.tokens.append(pp.Token(path, 1, 200, 200))
    store, stats, seen = Device.current().shared(Regions), canvas.window.ctx.stats, []
    for frames in (10, 100):
        for _ in range(frames):
            step(table, 0.1, *table.tiles, *table.tokens)
            canvas.shot(table)
        seen.append((store.atlas.texture.size, stats.texture[0], store.new_index() - len(seen)))
    assert seen[0] == seen[1]
    reels = {table.tiles[0].animation.reel, table.tokens[0]._player.animation.reel}
    assert sum(type(each) is VideoFrame and each.reel in reels for each in gc.get_objects()) <= 10


def test_a_frame_that_the_game_keeps_is_not_overwritten(tmp_path, canvas):
    table = pp.load_map(save_video(tmp_path / "a.webm", size=(1100, 40)))
    step(table, 0.1, table.tiles[0])
    table.tiles.append(arcade.Sprite(table.tiles[0].texture, 1, 300, 300))
    for color in (BLUE, YELLOW, RED):
        step(table, 0.1, table.tiles[0])
        picture = canvas.shot(table)
        assert is_near([picture[20, 20], picture[300, 300]], [color, GREEN])


def test_a_frame_damages_only_its_own_box_and_costs_one_upload(tmp_path, canvas, driver, monkeypatch):
    table, boxes = pp.Tabletop(), []
    table.tiles.append(arcade.SpriteSolidColor(640, 480, 320, 240, (9, 9, 9)))
    table.tokens.extend([pp.Token(save_video(tmp_path / "a.webm"), 1, 100, 100), pp.Token(None, 1, 400, 300)])
    for _ in range(5):
        canvas.shot(table)
    add = Damage.add
    with monkeypatch.context() as patch:
        patch.setattr(Damage, "everywhere", lambda self, reason: pytest.fail(reason))
        patch.setattr(Damage, "add", lambda *args: (boxes.extend(args[2].tolist()), add(*args)))
        step(table, 0.1, table.tokens[0])
        picture = canvas.shot(table)
        assert (pp.counters.bakes, set(map(tuple, boxes))) == (1, {(84, 84, 116, 116)})
        step(table, 0.05, table.tokens[0])
        assert_same(canvas.shot(table), picture, 0)
        assert pp.counters.bytes_uploaded == 0
    assert is_near(picture[100, 100], GREEN)


def test_a_hidden_video_leaves_the_players_picture_alone(tmp_path, canvas):
    table = pp.Tabletop(game_master=False)
    table.tokens.append(pp.Token(None, 1, 140, 100, ring=RED, name="Hero"))
    alone = canvas.shot(table)
    table.tokens.append(pp.Token(save_video(tmp_path / "a.webm"), 3, 100, 100, hidden=True))
    for _ in range(6):
        step(table, 0.1, table.tokens[1])
        assert_same(canvas.shot(table), alone, 0)


def test_it_plays_in_a_stock_list_and_in_two_windows(tmp_path, canvas, new_canvas):
    tile, stock = pp.AnimatedTile(save_video(tmp_path / "a.webm"), 1, 50, 50), arcade.SpriteList()
    stock.append(tile)
    for color in (GREEN, BLUE):
        tile.update_animation(0.1)
        settle(tile)
        assert is_near(canvas.shot(stock)[50, 50], color)
    tile.kill()
    (ours := pp.TileList()).append(tile)
    for each in (new_canvas(), canvas):
        arcade.set_window(each.window)
        each.window.switch_to()
        arcade.ArcadeContext.activate(each.window.ctx)
        assert is_near(each.shot(ours)[50, 50], BLUE)


def test_a_scene_plays_its_videos_and_shrinks_a_large_token(tmp_path):
    save_video(tmp_path / "fire 1.webm", size=(1200, 64))
    art = {"src": "fire%201.webm"}
    placed = {"x": 0, "y": 0, "width": 1, "height": 1, "texture": art}
    table = load(tmp_path, scene(background=art, tiles=[placed], tokens=[placed]))
    step(table, 0.25, *table.tiles, *table.tokens)
    assert is_near([color_of(each) for each in (*table.tiles, *table.tokens)], [BLUE] * 3)
    assert (table.tiles[0].size, table.tokens[0].texture.size) == ((400, 300), (600, 32))


def test_without_the_extra_the_message_says_what_to_install(tmp_path, monkeypatch):
    path, advice = save_video(tmp_path / "a.webm"), r'pip install "arcade_primeperf\[video\]"'
    monkeypatch.setitem(sys.modules, "av", None)
    with pytest.warns(pp.MapWarning, match=advice):
        assert load(tmp_path, scene(background={"src": "a.webm"})).tiles[0].size == (400, 300)
    for opener in (pp.load_map, pp.Token, pp.AnimatedTile):
        with pytest.raises(pp.MapError, match=f"a.webm: .*{advice}"):
            opener(path)


def test_ffmpeg_is_given_only_an_open_file_of_a_fixed_format(tmp_path, monkeypatch):
    save_video(tmp_path / "a.webm")
    write(tmp_path / "list.mp4", "ffconcat version 1.0\nfile a.webm\n")
    write(tmp_path / "stream.webm", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\na.webm\n#EXT-X-ENDLIST\n")
    calls = []

    def refuse(file, mode, kind, container_options):
        calls.append((os.fspath(file.name), kind, container_options))
        raise OSError("not opened")

    monkeypatch.setattr(av, "open", refuse)
    names = "list.mp4", "stream.webm", "concat:a.webm|a.webm", "file:a.webm", "pipe:0", "x://y/a.webm"
    with pytest.warns(pp.MapWarning):
        load(tmp_path, scene(tiles=[{"x": 0, "y": 0, "texture": {"src": name}} for name in names]))
    assert calls == [(str((tmp_path / "a.webm").resolve()), "matroska", {"protocol_whitelist": "none"})]


@pytest.mark.parametrize("name", ["vp9.webm", "h264.mp4"])
def test_a_damaged_video_plays_what_it_can_or_is_a_map_error(tmp_path, name):
    whole, dice = save_video(tmp_path / name, COLORS * 8).read_bytes(), np.random.default_rng(0)
    outcomes = set()
    for trial in range(60):
        data = np.frombuffer(whole, np.uint8).copy()
        data[dice.integers(12, len(data), 4)] = dice.integers(0, 256, 4)
        (path := tmp_path / f"{trial}{name}").write_bytes(data[: dice.integers(12, 3 * len(data))])
        try:
            tile = pp.load_map(path).tiles[0]
        except pp.MapError:
            outcomes.add("refused")
            continue
        with warnings.catch_warnings(record=True, action="always") as caught:
            for seconds in (0.35, 3, 5):
                tile.update_animation(seconds)
                time = round(tile.time * 1e6)

                def is_over(tile=tile, time=time, caught=caught):
                    tile.update_animation(0)
                    return caught or tile.texture.image_data.covers(time)

                wait_until(is_over)
        outcomes.add("stopped" if caught else "played")
    assert outcomes >= {"refused", "played"}


def test_a_video_whose_file_has_gone_warns_once_and_keeps_its_frame(tmp_path):
    tile = pp.AnimatedTile(path := save_video(tmp_path / "a.webm"))
    path.unlink()
    with pytest.warns(pp.MapWarning, match="a.webm: stopped playing") as caught:
        wait_until(lambda: tile.update_animation(0.1) or len(caught))
        tile.update_animation(0.1)
    assert len(caught) == 1 and is_near(color_of(tile), RED)


def test_a_frame_over_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(decoder, "FRAME_PIXELS", decoder.FRAME_PIXELS._replace(most=1000))
    with pytest.raises(pp.MapError, match="1,024 pixels in a frame of video is over the limit"):
        pp.load_map(save_video(tmp_path / "a.webm"))


def test_a_program_ends_cleanly_while_a_video_plays(tmp_path):
    program = "import sys, arcade_primeperf as pp; table = pp.load_map(sys.argv[1]); table.update(0.2)"
    command = [sys.executable, "-c", program, save_video(tmp_path / "a.mp4", size=(1280, 800))]
    done = subprocess.run(command, capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")
