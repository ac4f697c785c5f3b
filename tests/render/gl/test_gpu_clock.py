"""The overlay's GPU times, on a driver that has only what macOS has."""

import ctypes

import pytest

import arcade_primeperf as pp
from arcade_primeperf._compat.opengl import gl
from arcade_primeperf.render.gl.profiler import profiler


class MacDriver:
    """No timestamps. `work` is what the GPU spends, and results come only after `catch_up`."""

    def __init__(self, monkeypatch):
        self.running, self.spent, self.ready = 0, {}, set()
        monkeypatch.delattr(gl, "glQueryCounter")
        for name in filter(lambda name: name.startswith("gl"), vars(MacDriver)):
            monkeypatch.setattr(gl, name, getattr(self, name))

    def work(self, ms):
        self.spent[self.running] = self.spent.get(self.running, 0) + ms

    def catch_up(self):
        self.ready = set(self.spent) - {self.running}

    def glGetQueryiv(self, target, name, value):
        bits = 32 if target == gl.GL_TIME_ELAPSED else 0
        value.value = bits if name == gl.GL_QUERY_COUNTER_BITS else self.running

    def glBeginQuery(self, target, query):
        assert target == gl.GL_TIME_ELAPSED and not self.running
        self.running, self.spent[query] = query, 0
        self.ready.discard(query)

    def glEndQuery(self, target):
        assert self.running
        self.running = 0

    def glGetQueryObjectiv(self, query, name, value):
        assert name == gl.GL_QUERY_RESULT_AVAILABLE and query != self.running
        value.value = query in self.ready

    def glGetQueryObjectui64v(self, query, name, value):
        assert query in self.ready, "this would stall"
        value.value = self.spent[query] * 10**6


@pytest.fixture
def timed(new_canvas):
    """A window of its own, so that its clock is new."""
    canvas = new_canvas()
    profiler.start()
    yield canvas
    profiler.running = False


def times():
    return {row.name: row.gpu_ms for row in profiler.rows()}


def test_nested_rows_get_their_times_without_a_stall(timed, monkeypatch):
    driver, section = MacDriver(monkeypatch), pp.overlay.section
    for frame in range(40):
        with section("Outer"):
            driver.work(1)
            with section("Middle"):
                driver.work(2)
                with section("Inner"):
                    driver.work(4)
            driver.work(8)
        driver.work(100)  # in no section
        with section("Next"):
            driver.work(16)
        if frame < 3:
            assert set(times().values()) == {None}
        elif frame % 3 == 0:
            driver.catch_up()
    assert times() == {"Outer": 15, "Middle": 6, "Inner": 4, "Next": 16}
    assert len(driver.spent) < 40  # queries are used again
    assert "no GPU timers" not in pp.overlay.snapshot()


def test_a_real_driver_gives_each_row_a_time(timed):
    fog = pp.Fog()
    for _ in range(3):
        timed.shot(fog)
    timed.window.ctx.finish()
    assert times()["Ambience"] >= times()["Fog"] > 0


def test_a_game_may_run_its_own_queries(timed):
    ctx, fog = timed.window.ctx, pp.Fog()
    with ctx.query(), pp.overlay.section("Inside"):
        fog.draw()
    with pp.overlay.section("Around"), ctx.query():
        fog.draw()
    with pp.overlay.section("Apart"):
        pass
    ctx.finish()
    assert [times()[name] is None for name in ("Inside", "Around", "Apart")] == [True, True, False]


def test_no_query_is_left_running(timed, window):
    with pytest.raises(ZeroDivisionError), pp.overlay.section("Fails"):
        raise ZeroDivisionError
    with pp.overlay.section("Ends in another window"):
        window.switch_to()
    timed.window.switch_to()
    gl.glGetQueryiv(gl.GL_TIME_ELAPSED, gl.GL_CURRENT_QUERY, running := ctypes.c_int())
    assert running.value == 0
