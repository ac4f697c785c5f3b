"""Small scenes against stored pictures, for the faults that a switch's on and off would share.

PRIMEPERF_REWRITE_GOLDENS=1 draws the stored pictures anew. Look at each before committing it.
"""

import os
from pathlib import Path

import arcade
import numpy as np
import pytest
from pictures import assert_alike, assert_same
from PIL import Image, features
from props import blob, changed, dressed_token, solid

import arcade_primeperf as pp

pytestmark = pytest.mark.portable

FOLDER = Path(__file__).with_name("goldens")
REWRITE = os.environ.get("PRIMEPERF_REWRITE_GOLDENS") == "1"
WIDTH, HEIGHT = 256, 192
SCENES = {}
WORDED = {"token", "overlap", "notes", "marks"}


def scene(furnish):
    """All text is ASCII, which the font that ships with arcade covers."""
    SCENES[furnish.__name__] = furnish
    return furnish


def pawn(x, y, color=(70, 170, 255), **options):
    return pp.Token(blob(color), 0.4, x, y, **options)


@scene
def token(table):
    dress = {"name": "Grum 12", "overlay": "dead", "elevation": 10, "disposition": "hostile"}
    table.tokens.append(ogre := dressed_token(72, 96, **dress))
    ogre.bars["rage"] = pp.Bar(1, 3, color=(240, 120, 40))
    ogre.effects.update(["burning", blob()])
    table.tokens.append(pp.Token(blob(), 0.7, 195, 145, 30, selected=True, bars={"hp": pp.Bar(9, 10)}))
    table.tokens.append(pp.Token(blob(), 0.6, 195, 55, hovered=True, disposition="friendly", name="Elf"))


@scene
def overlap(table):
    table.tokens.append(dressed_token(65, 120, 1, name="Under"))
    table.tokens.append(pp.Token(blob(), 1.1, 105, 80, ring=(70, 170, 255), footprint=64, effects=["prone"]))
    table.tokens.append(pawn(175, 125, (250, 220, 60), ring=(90, 220, 90), elevation=5))
    table.tokens.append(pp.Token(blob(), 0.7, 200, 105, ring=(255, 255, 255), ring_background=(90, 0, 90)))
    table.tokens.append(pawn(150, 50, ring=(255, 0, 0), hidden=True, bars={"hp": pp.Bar(1, 2)}))


@scene
def walls(table):
    for n, kind in enumerate(("normal", "terrain", "invisible", "ethereal", "window")):
        table.walls.append(pp.Wall((15 + 38 * n, 115), (15 + 47 * n, 180), kind))
    table.walls.append(pp.Wall((225, 115), (240, 180), hovered=True))
    doors = {"hovered": True}, {"open": True}, {"locked": True}, {"kind": "secret"}
    for n, state in enumerate(doors):
        table.walls.append(pp.Wall((25 + 62 * n, 12), (45 + 62 * n, 95), **{"kind": "door"} | state))


@scene
def notes(table):
    table.notes.append(pp.Note("Loose stone", 60, 150, hovered=True))
    table.notes.append(pp.Note("Drip", 40, 50, icon="sound", color=(120, 200, 255)))
    table.notes.append(pp.Note("Trap", 100, 50, hidden=True))
    table.notes.append(pp.Marker(7, 190, 140, text="Well", label_display="always"))
    table.notes.append(pp.Marker("B2", 190, 45, color=(40, 120, 220)))


@scene
def lights(table):
    table.darkness = 0.9
    table.tokens.append(pawn(60, 70, (255, 255, 255), bars={"hp": pp.Bar(1, 2)}))
    table.walls.extend([pp.Wall((90, 105), (100, 150)), pp.Wall((165, 80), (190, 85))])
    table.lights.append(pp.Light(55, 120, bright=45, dim=110, color=(255, 120, 40)))
    table.lights.append(pp.Light(220, 20, bright=90, dim=160, cone=70, angle=-30, color=(60, 120, 255)))


@scene
def patterns(table):
    table.darkness = 0.6
    pattern = {"color": (255, 200, 60), "animation": "sunburst", "seed": 0.25}
    table.lights.append(pp.Light(85, 96, bright=40, dim=80, **pattern))
    table.lights.append(pp.Light(180, 80, bright=25, dim=50, negative=True))


@scene
def players(table):
    """The hero has come through the door and shut it. What it saw before is dimmed, and empty."""
    hero = pawn(40, 60, bars={"hp": pp.Bar(1, 2)})
    table.tokens.extend([hero, pawn(60, 150, (255, 0, 0)), pawn(220, 150, (90, 220, 90))])
    table.tokens.append(pawn(220, 40, (255, 0, 255), hidden=True))
    table.walls.extend([pp.Wall((128, -9), (128, 70)), pp.Wall((128, 120), (128, 200), "secret")])
    table.walls.extend([pp.Wall((128, 70), (128, 120), "door"), pp.Wall((20, 100), (60, 100))])
    table.party, table.game_master, table.darkness = [hero], False, 0.2
    table.draw()
    hero.position = 180, 90


@scene
def weather(table):
    table.darkness = 0.3
    table.tokens.extend([dressed_token(70, 100, 2, name=""), pawn(125, 70, bars={"hp": pp.Bar(1, 2)})])
    table.weather.append(pp.Fog([(10, 10), (150, 10), (150, 110), (10, 110)], softness=20, density=0.9))
    table.weather += [pp.Rain([(128, 0), (256, 0), (256, 192), (128, 192)], softness=0, gloom=0), pp.Snow()]


@scene
def marks(table):
    table.grid = grid = pp.Grid(32)
    table.tokens.append(hero := pawn(48, 144))
    table.marks += [pp.Highlight(grid, [(0, 0), (1, 0), (1, 1), (2, 1)]), pp.TurnMarker(hero)]
    table.marks += [pp.CircleTemplate((208, 48), radius=36), pp.ConeTemplate((48, 144), 110, 90, 40)]
    table.overlays.append(pp.Ruler(grid, [(112, 16), (144, 80), (208, 112)], per_cell=5, unit="ft"))


@pytest.mark.parametrize("name", SCENES)
def test_it_looks_as_it_did(canvas, name):
    if name in WORDED and not features.check("raqm"):
        pytest.skip("Pillow spaces letters otherwise without Raqm (Debian: libfribidi0)")
    canvas.camera = arcade.Camera2D(arcade.LBWH(0, 0, WIDTH, HEIGHT), position=(WIDTH / 2, HEIGHT / 2))
    table = pp.Tabletop()
    table.tiles.append(arcade.Sprite(solid((150, 130, 100)), (2.56, 1.92), 128, 96))
    table.tiles.append(arcade.Sprite(solid((90, 130, 90)), (2.56, 0.4), 128, 70))
    SCENES[name](table)
    table.update(1.7)
    pictures = [canvas.shot(table)[:HEIGHT, :WIDTH] for _ in range(3)]  # the later ones come from caches
    path = FOLDER / f"{name}.png"
    if REWRITE:
        Image.fromarray(pictures[0][::-1].astype(np.uint8)).save(path, optimize=True)
    golden = np.asarray(Image.open(path))[::-1].astype(int)
    for picture in pictures:
        if name == "marks" and canvas.window.config.samples:
            assert_alike(picture, golden, 45, tile=35)  # MSAA smooths their thin outlines further
            continue
        # Drivers filter textures differently, which shows on the sharp edges of letters and icons.
        assert_same(picture, golden, within=16 if name in WORDED else 10)
        assert_alike(picture, golden, 55, tile=41 if name in WORDED else 47)
        assert changed(picture, golden, by=4).sum() <= (100 if name in WORDED else 12)


def test_every_stored_picture_has_its_scene():
    assert {path.stem for path in FOLDER.iterdir()} == set(SCENES)
