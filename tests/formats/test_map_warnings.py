"""A warning stays one short line, and holds all its names as an attribute."""

import json
import pickle

import pytest

import arcade_primeperf as pp


def warning_of(folder, **lists):
    (path := folder / "scene.json").write_text(
        json.dumps({"width": 900, "height": 900, "grid": 100, **lists})
    )
    with pytest.warns(pp.MapWarning) as caught:
        pp.load_map(path)
    [warning] = caught
    return warning.message, str(warning.message).removeprefix(str(path))


@pytest.mark.parametrize("folder", ["art", "very/deep/" * 90], ids=["short", "long"])
def test_missing_art_is_counted_and_the_first_is_named(tmp_path, folder):
    names = [f"{folder}/{number}.png" for number in range(300)]
    tiles = [{"img": name, "x": 0, "y": 0, "width": 9, "height": 9} for name in names * 2]
    warning, text = warning_of(tmp_path, tiles=tiles)
    assert warning.names == pickle.loads(pickle.dumps(warning)).names == names
    assert len(text) < 400
    assert all(part in text for part in ("(300)", names[0][:100], " more.", "data="))


def test_unknown_animations_are_counted_too(tmp_path):
    names = [f"disco {number}" for number in range(1000)]
    lights = [{"x": 0, "y": 0, "config": {"dim": 5, "animation": {"type": name}}} for name in names]
    warning, text = warning_of(tmp_path, lights=lights)
    assert warning.names == names
    assert len(text) < 400
    assert "(1,000): disco 0, disco 1, disco 2, disco 3, disco 4 and 995 more." in text
