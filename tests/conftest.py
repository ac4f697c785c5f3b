"""One real, headless OpenGL context for every test. Any GL error fails the test that caused it."""

import os
import sys

if sys.platform == "linux":
    os.environ.setdefault("ARCADE_HEADLESS", "1")  # set it to nothing for real windows

import arcade
import pytest
from hypothesis import settings as hypothesis_settings
from pictures import Canvas

import arcade_primeperf as pp
from arcade_primeperf.render.gl.device import Device
from arcade_primeperf.render.gl.shader import Shader
from arcade_primeperf.settings import Settings

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.name == "test_shaders.py")  # it checks what the others compiled


@pytest.fixture(scope="session", autouse=True)
def compiled_shaders():
    """The vertex and fragment source of every variant so far, with the name of its file."""
    compiled, compile_shader = {}, Shader.__init__

    def compile_and_note(shader, device, file, *args, **kwargs):
        compile_shader(shader, device, file, *args, **kwargs)
        compiled[shader.sources] = file.path.stem

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Shader, "__init__", compile_and_note)
        yield compiled


@pytest.fixture(scope="session")
def shared_window():
    msaa = os.environ.get("PRIMEPERF_TEST_MSAA") == "1"
    return arcade.Window(640, 480, visible=False, antialiasing=msaa)


@pytest.fixture
def window(shared_window):
    arcade.set_window(shared_window)
    shared_window.switch_to()
    arcade.ArcadeContext.activate(shared_window.ctx)
    shared_window.ctx.screen.use()
    shared_window.default_camera.use()
    yield shared_window
    assert shared_window.ctx.error is None
    shared_window.ctx.gc()


@pytest.fixture
def canvas(window):
    return Canvas(window)


@pytest.fixture(params=["software", "gpu"])
def driver(request, window, monkeypatch):
    """The renderer spends its effort differently on each kind of driver. Any driver can run both ways."""
    monkeypatch.setattr(Device.current(), "is_software", request.param == "software")
    return request.param


@pytest.fixture
def new_canvas(window):
    """Opens a further window, with `arcade.Window`'s keywords, for the rest of the test."""
    opened = []

    def open_canvas(**options):
        opened.append(arcade.Window(640, 480, **{"visible": False, "antialiasing": False} | options))
        return Canvas(opened[-1])

    yield open_canvas
    for other in opened:
        other.switch_to()
        assert other.ctx.error is None
        other.close()
    window.switch_to()
    arcade.ArcadeContext.activate(window.ctx)


@pytest.fixture(autouse=True)
def default_settings():
    yield
    for name in Settings.__dataclass_fields__:
        setattr(pp.settings, name, getattr(Settings(), name))
    pp.counters.reset()
