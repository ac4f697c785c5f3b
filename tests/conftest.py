"""One real, headless OpenGL context for every test. Any GL error fails the test that caused it."""

import os
import sys

if sys.platform == "linux":
    os.environ["ARCADE_HEADLESS"] = "1"

import arcade
import pytest
from hypothesis import settings as hypothesis_settings
from pictures import Canvas

import arcade_primeperf as pp
from arcade_primeperf.settings import Settings

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_window():
    msaa = os.environ.get("PRIMEPERF_TEST_MSAA") == "1"
    return arcade.Window(640, 480, visible=False, antialiasing=msaa)


@pytest.fixture
def window(shared_window):
    arcade.set_window(shared_window)
    shared_window.switch_to()
    shared_window.ctx.screen.use()
    shared_window.default_camera.use()
    yield shared_window
    assert shared_window.ctx.error is None
    shared_window.ctx.gc()


@pytest.fixture
def canvas(window):
    return Canvas(window)


@pytest.fixture(autouse=True)
def default_settings():
    yield
    for name in Settings.__dataclass_fields__:
        setattr(pp.settings, name, getattr(Settings(), name))
    pp.counters.reset()
