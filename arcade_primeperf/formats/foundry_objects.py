"""Foundry's walls, lights and tokens as ours."""

import cmath
import math
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any, TypeVar

import arcade

from ..scene.bars import Bar
from ..scene.icons import EFFECT_COLORS
from ..scene.light import Light
from ..scene.token import Token
from . import foundry_schema as schema
from . import placeholders
from .animated import make_token
from .build import Build, Point, clamp, hex_color
from .foundry_layout import Layout, dig

S = TypeVar("S", bound=arcade.Sprite)

# 1 and 2 are from before version 9.
_RULES = {0: "pass", 1: "block", 2: "terrain", 10: "terrain", 20: "block", 30: "pass_near", 40: "pass_far"}
# Each kind's own rule for movement, and for sight and light.
_KIND_RULES = {
    "normal": ("block", "block"),
    "terrain": ("block", "terrain"),
    "invisible": ("block", "pass"),
    "ethereal": ("pass", "block"),
    "window": ("block", "pass"),
    "door": ("block", "block"),
    "secret": ("block", "block"),
}
_DISPLAY = {10: "selected", 20: "hover", 30: "hover", 40: "always", 50: "always"}
_OWNER_ONLY = 10, 20, 40  # only its owner can control a token
_SECRET = -2  # a disposition
_DISPOSITIONS: dict[int | None, str] = {_SECRET: "secret", -1: "hostile", 0: "neutral", 1: "friendly"}
_EFFECTS = {
    **{name: name for name in EFFECT_COLORS},
    **{"blind": "blinded", "deaf": "deafened", "fear": "frightened", "terror": "frightened"},
    **{"paralysis": "paralyzed", "poison": "poisoned", "falling": "prone", "restrain": "restrained"},
    **{"net": "restrained", "stun": "stunned", "daze": "stunned", "sleep": "unconscious"},
    **{"skull": "dead", "fire": "burning", "blood": "bleeding"},
}
_USUAL_RING = (200, 200, 205)
_LEAST_TOKEN_ART = 512  # pixels


def wall_fields(wall: schema.Wall, per_unit: float) -> dict[str, Any]:
    """The nearest kind, and whichever rules differ from that kind's."""
    sense = wall.sense if wall.sight is None else wall.sight
    fields: dict[str, Any] = {"movement": "block" if wall.move else "pass"}
    fields["attenuation"] = wall.threshold.attenuation
    for name, code in (("sight", sense), ("light", sense if wall.light is None else wall.light)):
        rule, threshold = _RULES.get(code, "block"), max(getattr(wall.threshold, name), 0) * per_unit
        fields[name] = "block" if rule.startswith("pass_") and not threshold else rule
        fields[f"{name}_threshold"] = threshold
    if wall.door:
        kind = "secret" if wall.door == 2 else "door"
        fields.update(open=wall.ds == 1, locked=wall.ds == 2)
    elif fields["sight"] == "block":
        kind = "normal" if wall.move else "ethereal"
    else:
        kind = {"pass": "invisible", "terrain": "terrain"}.get(fields["sight"], "window")
    movement, senses = _KIND_RULES[kind]
    usual = {"movement": movement, "sight": senses, "light": senses}
    fields = {name: value for name, value in fields.items() if value != usual.get(name)}
    return {**fields, "kind": kind, "one_way": {1: "left", 2: "right"}.get(wall.dir)}


def _cone(angle: float) -> float:
    return angle if 0 < angle < 360 else 360


def darkness_range(darkness: schema.Range) -> tuple[float, float]:
    least, most = sorted((clamp(darkness.min), clamp(darkness.max)))
    return least, most


def light_from(build: Build, glow: schema.Glow, per_unit: float) -> Light:
    return Light(
        bright=abs(glow.bright) * per_unit,
        dim=abs(glow.dim) * per_unit,
        cone=_cone(glow.angle),
        color=hex_color(glow.color),
        color_strength=clamp(glow.alpha),
        softness=clamp(glow.attenuation),
        luminosity=clamp(abs(glow.luminosity)),
        contrast=clamp(glow.contrast, -1),
        saturation=clamp(glow.saturation, -1),
        shadows=clamp(glow.shadows),
        # Darkness was a negative radius at first, and then a negative luminosity.
        negative=glow.negative or min(glow.luminosity, glow.dim, glow.bright) < 0,
        darkness_range=darkness_range(glow.darkness),
        animation=build.animation(glow.animation.type),
        speed=clamp(glow.animation.speed, 0, 10),
        intensity=clamp(glow.animation.intensity, 0, 10),
        reverse_animation=glow.animation.reverse,
    )


def dress(
    sprite: arcade.Sprite, image: schema.Texture, box: Point, fit: str, tint: object, alpha: float = 1
) -> None:
    """Fit the art to its box, then scale, mirror and tint it."""
    x, y = box[0] / sprite.texture.width, box[1] / sprite.texture.height
    if even := {"contain": min(x, y), "cover": max(x, y), "width": x, "height": y}.get(fit):
        x = y = even
    sprite.scale = x * image.scale_x, y * image.scale_y
    sprite.color = (*(hex_color(tint) or (255, 255, 255)), round(255 * clamp(alpha)))


def pin(sprite: arcade.Sprite, anchor: Point, place: Point) -> None:
    """Move it so that a point of its art, in shares from the top left, lies at a place."""
    to_center = complex((0.5 - anchor[0]) * sprite.width, (anchor[1] - 0.5) * sprite.height)
    center = complex(*place) + to_center * cmath.rect(1, -sprite.radians)
    sprite.position = center.real, center.imag


def identified(sprite: S, source: schema.Member) -> S:
    if source.id is not None:
        sprite.properties["id"] = source.id
    return sprite


def _bars(source: schema.Token) -> Iterator[tuple[str, Bar]]:
    """A bar names an attribute of an actor, who is not in the file unless the token has its own values."""
    changes = source.delta or source.actor_data
    for name in (source.bar1.attribute, source.bar2.attribute):
        values = dig(dig(changes, "system") or dig(changes, "data"), *name.split("."))
        value, most = dig(values, "value"), dig(values, "max")
        if all(isinstance(each, (int, float)) and math.isfinite(each) for each in (value, most)) and most > 0:
            yield name, Bar(value, most)


def _effect(name: object) -> str | None:
    return _EFFECTS.get(PurePosixPath(str(name)).stem.lower())


def _active_effects(source: schema.Token) -> list[Any]:
    effects = dig(source.delta or source.actor_data, "effects")
    return [each for each in effects if not dig(each, "disabled")] if isinstance(effects, list) else []


def _effects(source: schema.Token) -> Iterator[str]:
    names = [dig(each, "img") or dig(each, "icon") for each in _active_effects(source)]
    return filter(None, map(_effect, (*source.effects, *names)))


def is_invisible(source: schema.Token) -> bool:
    """Whether it has that status: by its icon or, since a game system may have other icons, by its id."""
    statuses = [*_effects(source), _effect(source.overlay_effect)]
    for effect in _active_effects(source):
        listed = dig(effect, "statuses")
        statuses += listed if isinstance(listed, list) else [dig(effect, "flags", "core", "statusId")]
    return "invisible" in statuses


def token_from(build: Build, source: schema.Token, layout: Layout) -> Token:
    columns, rows = (cells if cells > 0 else 1 for cells in (source.width, source.height))
    width, height = layout.token_size(columns, rows)
    name = str((source.ring.enabled and source.ring.subject.get("texture")) or source.image.src)
    needed = max(_LEAST_TOKEN_ART, 2 * width, 2 * height)
    art = build.art(name, longest=needed) if name else None
    eyes, glow = source.eyes, source.glow
    token = make_token(
        art or placeholders.token(),
        angle=0 if source.lock_rotation else source.rotation,
        facing=(source.rotation + 180) % 360,
        name=source.name,
        name_display=_DISPLAY.get(source.display_name, "never"),
        bars=dict(_bars(source)),
        bar_display=_DISPLAY.get(source.display_bars, "never"),
        private_name=source.display_name in _OWNER_ONLY or source.disposition == _SECRET,
        private_bars=source.display_bars in _OWNER_ONLY or source.disposition == _SECRET,
        effects=_effects(source),
        overlay=_effect(source.overlay_effect),
        footprint=columns * layout.cell if columns == rows else (width, height),
        elevation=source.elevation,
        hidden=source.hidden,
        disposition=_DISPOSITIONS.get(source.disposition),
        darkvision=max(eyes.range, 0) * layout.per_unit,  # Foundry's range is how far it sees with no light
        sight_cone=_cone(eyes.angle),
        light=light_from(build, glow, layout.per_unit) if glow.dim or glow.bright else None,
    )
    token.position = layout.world(source.x + width / 2, source.y + height / 2)
    image = source.image
    dress(token, image, token.footprint_size, image.fit or "contain", image.tint, source.alpha)
    if source.ring.enabled:
        token.ring = hex_color(source.ring.colors.ring) or _USUAL_RING
        token.ring_background = hex_color(source.ring.colors.background) or token.ring_background
    return token
