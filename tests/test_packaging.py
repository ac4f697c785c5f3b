"""What importing the package does, and what a frozen program needs of it."""

import runpy
import subprocess
import sys
import tomllib
from pathlib import Path
from pkgutil import resolve_name

import arcade_primeperf as pp

PACKAGE = Path(pp.__file__).parent


def output_of(program):
    return subprocess.check_output([sys.executable, "-c", program], text=True).splitlines()[-1].split()


def test_importing_it_leaves_arcade_for_the_command_to_set_up():
    assert output_of("import sys, arcade_primeperf; print('arcade' in sys.modules)") == ["False"]


def test_its_public_names_open_no_window_and_no_file_and_load_nothing_heavy():
    program = """
import sys, arcade, numpy, pyglet
before, files = set(sys.modules), []
sys.addaudithook(lambda event, details: event == "open" and files.append(str(details[0])))
from arcade_primeperf import *
heavy = {"arcade.gui", "msgspec", "pymunk", "shapely"} & (set(sys.modules) - before)
touched = [name for name in files if ".py" not in name and not name.isdigit()]
print(*heavy, *touched, *pyglet.app.windows, Token.__name__)
"""
    assert output_of(program) == ["Token"]


def test_the_pyinstaller_hook_names_every_file_that_is_not_python():
    project = tomllib.loads((PACKAGE.parent / "pyproject.toml").read_text("utf-8"))["project"]
    (folder,) = resolve_name(project["entry-points"]["pyinstaller40"]["hook-dirs"])()
    hook = runpy.run_path(Path(folder, "hook-arcade_primeperf.py"))
    files = {path for path in PACKAGE.rglob("*.*") if path.suffix not in (".py", ".pyc")}
    assert {Path(source) for source, _ in hook["datas"]} == files - {PACKAGE / "py.typed"}
    assert all(PACKAGE.parent / place == Path(source).parent for source, place in hook["datas"])
    assert [resolve_name(name).Token for name in hook["hiddenimports"]] == [pp.Token]
    assert (PACKAGE / "py.typed").exists()
