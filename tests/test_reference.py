"""The API reference has every public name, and says what each argument of a class is."""

import inspect
import runpy
from pathlib import Path

import pytest

import arcade_primeperf as pp

maker = runpy.run_path(Path(__file__).parent.parent / "docs/make_reference.py")
CLASSES = [name for name in dir(pp) if inspect.isclass(getattr(pp, name))]


@pytest.mark.parametrize("name", dir(pp))
def test_it_has_a_docstring(name):
    assert getattr(pp, name).__doc__


@pytest.mark.parametrize(
    "name", [name for name in CLASSES if name not in ("MapError", "MapWarning", "Reach")]
)
def test_each_argument_is_described(name):
    kind = getattr(pp, name)
    parameters = inspect.signature(kind).parameters.values()
    named = {each.name for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)}
    assert named - maker["arguments"](kind).keys() == set()


@pytest.mark.filterwarnings("ignore:Error parsing type annotation")  # one of arcade's, which is a string
def test_the_page_has_every_name_and_what_classes_inherit(tmp_path):
    maker["write"](tmp_path)
    page = (tmp_path / "index.html").read_text("utf-8")
    inherited = ["TokenList.is_concealed", "Rain.draw", "FogOfWar.reveal", "settings.hull_meshes"]
    assert [name for name in [*dir(pp), *inherited] if f'id="{name}"' not in page] == []
    assert "An attribute with a check" not in page
