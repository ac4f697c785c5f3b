"""Random edits of every kind to a table, and a table to make them on."""

import arcade
from props import blob, dressed_token, guarded_table, solid

import arcade_primeperf as pp

MASTER, PLAYERS = pp.Viewpoint(game_master=True), pp.Viewpoint(game_master=False)


def played_table():
    table = guarded_table()
    table.fog.clear()
    table.lights[0].animation = table.lights[1].animation = table.tokens[0].light.animation = "torch"
    table.weather.append(pp.Snow(density=0.2))
    table.marks.append(pp.ConeTemplate((200, 200), 150, 30))
    table.update(0.4)
    return table


def pictures(canvas, table):
    """Each drawn whole, since a frame in a lasting motion is only near the true picture."""
    pp.settings.retained_layers = False
    try:
        return [canvas.shot(lambda who=who: table.draw(who)) for who in (MASTER, PLAYERS)]
    finally:
        pp.settings.retained_layers = True


def _place(chance):
    return chance.uniform(20, 620), chance.uniform(20, 460)


def _square(chance):
    x, y = _place(chance)
    return [(x, y), (x + 150, y), (x + 150, y + 120), (x, y + 120)]


def _tint(chance):
    return tuple(chance.randrange(256) for _ in range(3))


def _new_members(chance):
    return {
        "tokens": lambda: dressed_token(*_place(chance), chance.randrange(9)),
        "tiles": lambda: arcade.Sprite(solid(_tint(chance)), 1, *_place(chance)),
        "roofs": lambda: arcade.Sprite(solid(_tint(chance)), 1, *_place(chance)),
        "walls": lambda: pp.Wall(_place(chance), _place(chance), chance.choice(["door", "normal"])),
        "notes": lambda: pp.Marker(chance.randrange(9), *_place(chance)),
        "lights": lambda: pp.Light(*_place(chance), dim=130, animation="torch"),
    }


def _edit_a_list(table, chance):
    name, make = chance.choice(list(_new_members(chance).items()))
    sprites = getattr(table, name)
    choices = [lambda: sprites.append(make()), lambda: sprites.insert(0, make())]
    if sprites:
        choices += [chance.choice(sprites).kill, sprites.reverse, lambda: sprites.swap(0, len(sprites) - 1)]
        choices += [lambda: sprites.__setitem__(0, make()), lambda: setattr(sprites, "alpha", 200)]
    chance.choice(choices)()


def _edit_a_sprite(table, chance):
    sprites = getattr(table, chance.choice(list(_new_members(chance))))
    if not sprites:
        return
    sprite = chance.choice(sprites)
    values = {"position": _place(chance), "angle": chance.uniform(0, 360), "color": _tint(chance)}
    values |= {"visible": not sprite.visible, "scale": chance.uniform(0.5, 1.5)}
    if isinstance(sprite, pp.Wall):
        values |= {"start": _place(chance), "open": not sprite.open, "kind": "door", "thickness": 8}
        del values["scale"]
    elif isinstance(sprite, pp.Light):
        values |= {"dim": chance.uniform(0, 300), "negative": not sprite.negative}
    elif isinstance(sprite, pp.Note):
        values |= {"text": "Changed", "icon": "light", "hidden": not sprite.hidden}
    else:
        values |= {"texture": blob(_tint(chance)), "width": chance.uniform(50, 200)}
    setattr(sprite, *chance.choice(list(values.items())))


def _edit_a_token(table, chance):
    if not table.tokens:
        return
    token = chance.choice(table.tokens)
    choices = [
        lambda: setattr(token, "name", f"No. {chance.randrange(99)}"),
        lambda: setattr(token, "hidden", not token.hidden),
        lambda: setattr(token, "light", chance.choice([None, pp.Light(dim=120, animation="torch")])),
        lambda: token.light and setattr(token.light, "color", _tint(chance)),
        lambda: token.effects.add("stunned"),
        lambda: token.effects.discard("prone"),
        lambda: setattr(token.bars["hp"], "value", chance.randrange(10)),
        lambda: token.bars.pop("mana", None),
        lambda: token.properties.setdefault("log", []).append(chance.random()),
        lambda: setattr(table, "party", [token]),
        lambda: token in table.party or table.party.append(token),
    ]
    chance.choice(choices)()


def _edit_the_table(table, chance):
    choices = [
        lambda: table.fog.reveal(_square(chance)),
        lambda: table.fog.hide(_square(chance)),
        table.fog.clear,
        lambda: setattr(table, "darkness", chance.random()),
        lambda: setattr(table.lights, "global_light", chance.choice([None, (0, 1), (0, 0.5)])),
        lambda: setattr(table, "grid", chance.choice([None, pp.Grid(70)])),
        lambda: table.grid and setattr(table.grid, "size", chance.randrange(50, 120)),
        lambda: setattr(table.walls, "show_lines", not table.walls.show_lines),
        lambda: table.marks.append(pp.CircleTemplate(_place(chance), 60)),
        lambda: table.marks and table.marks.pop(0),
        lambda: table.marks and setattr(table.marks[-1], "origin", _place(chance)),
        lambda: setattr(table.weather[0], "density", chance.random()),
    ]
    chance.choice(choices)()


def edit_at_random(table, chance):
    chance.choice([_edit_a_list, _edit_a_sprite, _edit_a_token, _edit_the_table])(table, chance)
