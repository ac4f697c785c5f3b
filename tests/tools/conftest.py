import arcade
import pytest
from mice import Mouse

import arcade_primeperf as pp


@pytest.fixture
def mouse(window):
    return Mouse(window)


@pytest.fixture
def control(window):
    made = []
    yield lambda table, **options: made.append(pp.Controls(table, arcade.Camera2D(), **options)) or made[-1]
    for controls in made:
        controls.remove()
