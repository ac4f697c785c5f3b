"""Among thousands of tokens, an edit costs what it touches and no more."""

import arcade
import pytest
from pictures import assert_differs
from props import dressed_token, listed, solid, table_of

import arcade_primeperf as pp

MOST_BYTES = 50_000
COLUMNS, STEP = 80, 120
MIDDLE = COLUMNS / 2 * STEP, 30 * STEP


class Crowd:
    """Dressed tokens in rows, a few with torches, alone in a list or on a lit table. All are in view."""

    def __init__(self, canvas, holder, count=5000):
        tokens = [dressed_token(n % COLUMNS * STEP, n // COLUMNS * STEP, n % 30) for n in range(count)]
        self.torchbearers = tokens[40::400]
        for token in self.torchbearers:
            token.light = pp.Light(bright=150, dim=300, cone=200, color=(255, 190, 120))
        if holder == "list":
            self.scene = self.tokens = listed(pp.TokenList, *tokens)
        else:
            self.scene = table_of(*tokens, lit="night")
            self.scene.tiles.append(arcade.Sprite(solid((150, 130, 100)), 200, *MIDDLE))
            self.tokens = self.scene.tokens
        self.canvas = canvas
        self.look(zoom=0.06)

    def look(self, zoom):
        self.canvas.camera = arcade.Camera2D(position=MIDDLE, zoom=zoom)
        return self.settle()

    def settle(self):
        return [self.canvas.shot(self.scene) for _ in range(2)][-1]

    def frame_after(self, edit, *arguments):
        """`pp.counters` then has the cost of the edit and its frame."""
        return self.canvas.shot(lambda: edit(*arguments), self.scene)

    def nearest(self, count):
        """From the middle outwards. The first has a torch."""
        return sorted(self.tokens, key=lambda token: arcade.math.get_distance(*token.position, *MIDDLE))[
            :count
        ]


def beside(token):
    """With art and words that the crowd already has."""
    return dressed_token(token.center_x + 50, token.center_y + 50, 7)


EDITS = {
    "hover": lambda tokens, token: setattr(token, "hovered", True),
    "unhover": lambda tokens, token: setattr(token, "hovered", False),
    "select": lambda tokens, token: setattr(token, "selected", True),
    "add": lambda tokens, token: tokens.append(beside(token)),
    "insert": lambda tokens, token: tokens.insert(tokens.index(token), beside(token)),
    "remove": lambda tokens, token: tokens.remove(token),
}
either_holder = pytest.mark.parametrize("holder", ["list", "table"])


@either_holder
@pytest.mark.parametrize("name", EDITS)
def test_an_edit_to_one_token_after_another_uploads_little_each_time(canvas, holder, name):
    crowd = Crowd(canvas, holder)
    chosen = crowd.nearest(100)
    if name == "unhover":
        for token in chosen:
            token.hovered = True
    for zoom, some in ((0.06, chosen[:3]), (0.35, chosen[3:])):
        before = crowd.look(zoom)
        for token in some:
            after = crowd.frame_after(EDITS[name], crowd.tokens, token)
            assert pp.counters.bytes_uploaded < MOST_BYTES, f"at edit {chosen.index(token)}"
    assert_differs(before, after, pixels=1000)


@either_holder
@pytest.mark.parametrize("power", [4096, 8192])
def test_the_append_that_crosses_a_power_of_two_uploads_little(canvas, holder, power):
    crowd = Crowd(canvas, holder, power - 2)
    for token in crowd.nearest(4):
        crowd.frame_after(EDITS["add"], crowd.tokens, token)
        assert pp.counters.bytes_uploaded < MOST_BYTES, f"at a length of {len(crowd.tokens)}"


STEPS = {  # what is added to each attribute
    "move": {"center_x": 7},
    "turn": {"angle": 25},
    "face": {"facing": 40},
    "sight": {"sight_range": 30, "sight_cone": -20, "darkvision": 15},
}


@pytest.mark.parametrize("holder", ["list", "table", "players"])
@pytest.mark.parametrize("name", STEPS)
def test_place_heading_and_sight_need_no_layout(canvas, holder, name):
    crowd = Crowd(canvas, holder)
    party = crowd.nearest(3)
    for token in crowd.tokens:
        token.sight_range, token.facing = 900, 0 if name == "face" else None
    crowd.settle()
    if holder != "list":
        crowd.scene.party, crowd.scene.game_master = party, holder == "table"
        crowd.settle()

    def edit(tokens):
        for token in tokens:
            for attribute, step in STEPS[name].items():
                setattr(token, attribute, getattr(token, attribute) + step)

    for tokens in (party[1:2], party[:1], crowd.torchbearers, crowd.tokens):
        crowd.frame_after(edit, tokens)
        assert pp.counters.layouts == 0, f"for {len(tokens)} tokens"


@either_holder
def test_a_changed_bar_lays_out_one_quad(canvas, holder):
    crowd = Crowd(canvas, holder)
    before = crowd.look(zoom=1)
    torchbearer, other = crowd.nearest(2)
    assert torchbearer.light and not other.light
    for token in (other, torchbearer):
        after = crowd.frame_after(setattr, token.bars["hp"], "value", 1)
        assert pp.counters.layouts == 1
        assert pp.counters.quads == 1
        assert_differs(before, after)
        before = after
