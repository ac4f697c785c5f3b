"""The nodes that make a view's light map and apply it."""

from typing import Any

from ...geometry.arrays import Array
from ...geometry.cells import CellMask
from ...scene.changes import Cache
from ..compositor.damage import Damage
from ..compositor.motion import Streak
from ..gl.blend import PREMULTIPLIED_OVER
from ..gl.copies import draw_texture, filling
from ..gl.profiler import profiler
from ..gl.snapshot import Snapshot
from ..gl.targets import Target
from ..gl.view import PADDING, View
from ..node import Frame, Node
from .batch import BACKGROUND, COLORATION, DARKNESS, ILLUMINATION, LightBatch
from .layers import edge_ramp, layer_scale
from .light_map import LightMap
from .lighting import Lighting
from .renderer import LightRenderer, PartyLightRenderer
from .seen import SeenGround
from .sight import PartySight

_BUSY_FRAMES = 8  # light is busy if it changes twice within so many frames, until it rests for as many


class Lights(Node):
    """Sets `frame.lighting`, unless light would change nothing."""

    def __init__(self) -> None:
        self._map: LightMap | None = None
        self._look, self._ambient, self._adjusted = Cache[None](), Cache[None](), Cache[Array]()
        self._changes, self._party_renderer = Streak(_BUSY_FRAMES), Cache[PartyLightRenderer]()

    def prepare(self, frame: Frame) -> bool:
        scene, view = frame.scene, frame.view
        if scene.lights is None:
            return False
        renderer: LightRenderer
        if scene.party and not scene.game_master:
            renderer = own = self._party_renderer.get(scene.lights, PartyLightRenderer, view.device)
            own.sync(scene.lights, scene.party.lookout.looks)
        else:
            renderer = view.device.sync(scene.lights, LightRenderer)
        renderer.set_clock()
        self.batch, sight = renderer.batch, frame.find(PartySight)
        layers = {material.layer for material in self.batch.members()}
        ambient = scene.ambient
        if (
            sight
            or COLORATION in layers
            or DARKNESS in layers
            or (ambient.darkness and ILLUMINATION in layers)
        ):
            self._map = self._map or LightMap(view.device)
            self._map.update(view, self.batch, sight.eyes if sight else None, ambient)
            frame.is_light_busy = self._changes.update(self._map.changes != [])
            frame.lighting = self._map.lighting()
            # What players cannot see must not even change how their view is rounded.
            frame.is_animated |= (
                self._map.changes != [] if scene.game_master or not sight else self._map.is_animated
            )
        elif ambient.darkness or BACKGROUND in layers:
            frame.is_light_busy = self._changes.update(self._ambient.changed(ambient))
            self._map, frame.lighting = None, Lighting(ambient, ambient.color)
        self.adjusts_scene = BACKGROUND in layers
        frame.is_deferred |= self.adjusts_scene
        frame.magnifies_rounding |= self.adjusts_scene
        return frame.lighting is not None

    def seen_ground(self, frame: Frame) -> SeenGround:
        """For a players' view with a party."""
        assert self._map
        return self._map.seen_ground(frame.scene.ambient)

    def damage(self, frame: Frame, damage: Damage) -> None:
        if self._look.changed((frame.scene.ambient, self._map, self.adjusts_scene)):
            damage.everywhere("darkness")
        if light_map := self._map:
            for boxes in [None] if light_map.changes is None else light_map.changes:
                damage.add("light", boxes, PADDING + 2 * light_map.padding * frame.view.scale)
        if self.adjusts_scene:
            batch, materials = self.batch, self.batch.materials(BACKGROUND)
            time = any(material.moves for material in materials) and batch.inputs["elapsed"]
            old, version = self._adjusted.peek(), (batch.bounds.version, batch.inputs["tint"], time)
            if layer_scale(BACKGROUND) < 1:  # it then reads pixels from outside the damage
                damage.everywhere("background_scale")
            if version != self._adjusted.version:
                damage.add("light", old)
                damage.add("light", self._adjusted.get(version, batch.boxes, materials))


class _LightPass(Node):
    """Lights what is already drawn. `Lights` reports the damage."""

    can_use_canvas = True

    def prepare(self, frame: Frame) -> bool:
        return frame.lighting is not None

    def damage(self, frame: Frame, damage: Damage) -> None:
        pass

    def apply(self, frame: Frame, rectangles: Array) -> None:
        lights = frame.find(Lights)
        assert frame.lighting and lights
        if lights.adjusts_scene:
            with profiler.section("Background"):
                ground = (
                    lights.seen_ground(frame) if frame.scene.party and not frame.scene.game_master else None
                )
                view, adjusted = frame.view, _adjust_scene(frame.view, lights.batch, rectangles, ground)
                draw_texture(view, adjusted.texture, filling(view), rectangles, PREMULTIPLIED_OVER)
        with profiler.section("Light composite"):
            frame.lighting.apply(
                frame.open_canvas() if frame.is_in_motion else frame.close_canvas(), rectangles
            )


class BackdropLight(_LightPass):
    """Tiles and tokens light themselves, so only the cells that tiles leave bare need a pass."""

    def __init__(self) -> None:
        self._bare: Cache[CellMask] = Cache()

    def draw(self, frame: Frame) -> None:
        covered = frame.covered
        if frame.lights_last or frame.is_covered:
            return
        if covered:
            self.apply(frame, self._bare.get(covered, CellMask, ~covered.mask, covered.size).rectangles())
        else:
            self.apply(frame, frame.view.rectangles())


class SceneLight(_LightPass):
    """One pass that lights everything under it, in a frame whose tiles do not light themselves."""

    def draw(self, frame: Frame) -> None:
        if frame.lights_last:
            self.apply(frame, frame.view.rectangles())


def _adjust_scene(view: View, lights: LightBatch, rectangles: Array, ground: SeenGround | None) -> Target:
    """The scene as it looks under the lights that change its contrast, saturation or shadows."""
    scale, scene, target = layer_scale(BACKGROUND), view.scratch(Snapshot), view.scratch(Target)
    scene.save(view, [(*rectangles[:, :2].min(axis=0).tolist(), *rectangles[:, 2:].max(axis=0).tolist())])
    width, height = (max(round(side * scale), 1) for side in view.size)
    lights.cast(view.world_box)
    defines = BACKGROUND.upper(), *(ground.defines if ground else ())
    calls = lights.plan(lights.materials(BACKGROUND), view.world_box, ramp := edge_ramp(scale), *defines)
    inputs: dict[str, Any] = {"scene": scene.target.texture, "scene_is_flipped": float(scene.is_flipped)}
    inputs.update(ground.inputs if ground else ())
    with target.drawing(view, (width, height)) as inner:
        lights.draw(inner, calls, screen_pixel=view.nominal_pixel, edge_ramp=ramp, **inputs)
    return target
