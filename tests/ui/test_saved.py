"""The settings file: what is kept, and that no trouble with it stops the game or loses the user's text."""

import json
import math
import os

import pytest

import arcade_primeperf as pp
from arcade_primeperf.settings import Settings
from arcade_primeperf.ui.saved import SavedSettings, settings_path

pytestmark = pytest.mark.filterwarnings("error")
GOOD = '{"version": 1, "settings": {"hull_meshes": false, "darkness_scale": 0.25}}'


def loaded():
    saved = SavedSettings("game")
    saved.load()
    return saved


def stored(path):
    return json.loads(path.read_bytes())


def test_loading_writes_nothing(settings_file):
    loaded().save()
    assert not settings_file.parent.exists()


def test_only_changes_are_stored_and_they_come_back(settings_file):
    pp.settings.bar_cache = False  # the game's own default
    saved = loaded()
    pp.settings.hull_meshes, pp.settings.darkness_scale = False, 0.25
    saved.save()
    assert stored(settings_file) == json.loads(GOOD)
    assert list(settings_file.parent.iterdir()) == [settings_file]
    pp.settings.hull_meshes, pp.settings.darkness_scale = True, 1
    loaded()
    assert pp.settings == Settings(bar_cache=False, hull_meshes=False, darkness_scale=0.25)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_a_windows_editor_loads(settings_file, encoding):
    settings_file.parent.mkdir()
    settings_file.write_text(GOOD.replace(", ", ",\r\n"), encoding)
    loaded()
    assert pp.settings == Settings(hull_meshes=False, darkness_scale=0.25)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "line 1"),
        (GOOD[:-9], "line 1 column"),
        ("[]", "Expected `object`"),
        ('{"settings": {}}', "version"),
        ('{"version": 2, "other": []}', "version 2"),
        (GOOD.replace("0.25", "7"), "darkness_scale must be .* from 0.1 to 1, not 7"),
        (GOOD.replace("0.25", "NaN"), "darkness_scale"),
        (GOOD.replace("0.25", "true"), "darkness_scale"),
        (GOOD.replace("0.25", "1" + "0" * 400), "darkness_scale"),
        (GOOD.replace("false", '"no"'), "hull_meshes"),
        (GOOD.replace("hull_meshes", "hul_meshes"), "hul_meshes"),
        ("[" * 50_000, "recursion"),
        (GOOD + " " * 70_000, "larger than 64 KB"),
        ("\xff", "decode"),
    ],
    ids=lambda value: ascii(value[-24:]),
)
def test_a_bad_file_warns_once_and_is_left_until_mended(settings_file, content, cause):
    settings_file.parent.mkdir()
    settings_file.write_text(content, "latin-1")
    with pytest.warns(UserWarning, match=f"primeperf.json: .*{cause}"):
        saved = loaded()
    assert pp.settings == Settings()
    pp.settings.name_cache = False
    saved.save()
    assert settings_file.read_text("latin-1") == content
    settings_file.write_text(GOOD)
    saved.save()
    assert stored(settings_file)["settings"] == json.loads(GOOD)["settings"] | {"name_cache": False}


def test_a_file_that_turns_newer_during_a_run_is_left(settings_file):
    saved = loaded()
    settings_file.parent.mkdir()
    settings_file.write_text('{"version": 2}')
    pp.settings.name_cache = False
    with pytest.warns(UserWarning, match="not saved .* version 2"):
        saved.save()
    assert stored(settings_file) == {"version": 2}


def test_a_folder_that_cannot_be_made_warns(settings_file):
    saved = loaded()
    settings_file.parent.write_text("a file is in the way")
    pp.settings.name_cache = False
    with pytest.warns(UserWarning, match="not saved"):
        saved.save()


@pytest.mark.skipif(os.name != "posix" or os.geteuid() == 0, reason="needs permissions that bind this user")
@pytest.mark.parametrize("locked", ["file", "folder"])
def test_a_read_only_place_warns(settings_file, locked):
    settings_file.parent.mkdir()
    settings_file.write_text(GOOD)
    (settings_file if locked == "file" else settings_file.parent).chmod(0o555)
    saved = loaded()
    pp.settings.name_cache = False
    with pytest.warns(UserWarning, match="read-only|Permission denied"):
        saved.save()
    assert settings_file.read_text() == GOOD


def test_a_write_that_fails_midway_leaves_the_old_file(settings_file, monkeypatch):
    settings_file.parent.mkdir()
    settings_file.write_text(GOOD)
    saved = loaded()

    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    pp.settings.name_cache = False
    with pytest.warns(UserWarning, match="No space left"):
        saved.save()
    assert settings_file.read_text() == GOOD
    assert list(settings_file.parent.iterdir()) == [settings_file]


@pytest.mark.skipif(os.name != "posix", reason="links need a privilege on Windows")
def test_a_linked_file_stays_linked(settings_file, tmp_path):
    (tmp_path / "dotfile").write_text(GOOD)
    settings_file.parent.mkdir()
    settings_file.symlink_to(tmp_path / "dotfile")
    saved = loaded()
    pp.settings.hull_meshes = True
    saved.save()
    assert stored(tmp_path / "dotfile")["settings"]["hull_meshes"] is True


@pytest.mark.parametrize(
    "app", ["", ".", "..", ".. ", "../x", "a/b", "/x", "a\\b", "C:x", "a\0", "a\n", "x" * 65]
)
def test_an_app_name_is_one_folder(app):
    with pytest.raises(ValueError, match="app must be a folder's name"):
        settings_path(app)


def test_an_app_name_may_be_a_title(settings_file):
    assert (
        settings_path("Åsa's Keep 2.0") == settings_file.parent.with_name("Åsa's Keep 2.0") / "primeperf.json"
    )


def test_a_change_is_saved_with_its_frame_and_a_burst_is_held_back(window, settings_file):
    installed = pp.install(window, app="game")
    try:
        pp.settings.darkness_scale, pp.settings.show_hulls = 0.5, True
        window.flip()
        assert stored(installed.saved.path)["settings"] == {"darkness_scale": 0.5}
        installed.saved._next_write = math.inf  # however slow this machine is
        pp.settings.darkness_scale = 0.6
        window.flip()
        assert stored(settings_file)["settings"] == {"darkness_scale": 0.5}
    finally:
        installed.remove()
    assert stored(settings_file)["settings"] == {"darkness_scale": 0.6}


def test_without_an_app_nothing_is_stored(window, settings_file, tmp_path):
    installed = pp.install(window)
    pp.settings.bar_cache = False
    window.flip()
    installed.remove()
    assert not list(tmp_path.rglob("*.json"))


@pytest.fixture
def settings_file(tmp_path, monkeypatch):
    """Where the app "game" keeps its settings, in a home of this test's own."""
    for variable in ("XDG_CONFIG_HOME", "APPDATA", "HOME"):
        monkeypatch.setenv(variable, str(tmp_path))
    path = settings_path("game")
    assert path.is_relative_to(tmp_path)
    path.parent.parent.mkdir(parents=True, exist_ok=True)
    return path
