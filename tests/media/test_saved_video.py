"""Video in a saved table."""

import zipfile

import pytest
from videos import color_of, save_video, settle

import arcade_primeperf as pp


def test_a_video_goes_in_as_it_is_and_resumes_at_its_frame(tmp_path):
    table, video, path = pp.Tabletop(), save_video(tmp_path / "fire.webm"), tmp_path / "night.table"
    table.tiles.append(pp.AnimatedTile(video))
    table.tokens.extend([pp.Token(video), pp.AnimatedToken(video, playing=False)])
    table.update(0.15)
    settle(table.tiles[0], table.tokens[0])
    pp.save_table(table, path)
    with zipfile.ZipFile(path) as archive:
        assert [archive.read(name) for name in archive.namelist()[1:]] == [video.read_bytes()]
    loaded = pp.load_table(path)
    colors = [[color_of(sprite) for sprite in (*each.tiles, *each.tokens)] for each in (table, loaded)]
    assert colors[0] == colors[1] and colors[0][0] != colors[0][2]
    assert not loaded.tokens[1].playing


def test_a_video_that_has_gone_is_named(tmp_path):
    table = pp.Tabletop()
    table.tiles.append(pp.AnimatedTile(video := save_video(tmp_path / "gone.webm")))
    video.unlink()
    with pytest.raises(pp.MapError, match=r"gone\.webm"):
        pp.save_table(table, tmp_path / "night.table")
    assert not list(tmp_path.iterdir())
