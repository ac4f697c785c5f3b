"""Tokens: art by elevation, each followed by its interface, so that art covers the interface under it."""

from typing import Any

import numpy as np

from ...geometry.arrays import Array, bounding_box
from ...geometry.cells import CellMask
from ...scene.changes import Cache
from ..compositor.damage import Damage
from ..gl.blend import REPLACE_BY_COVERAGE
from ..gl.data_texture import DataTexture
from ..gl.indices import Ranges
from ..gl.profiler import profiler
from ..gl.snapshot import Snapshot
from ..gl.state import clip_distances, game_drawing, ignore_depth
from ..gl.view import View
from ..node import OVER_LIGHT, UNDER_WEATHER, Frame, Node
from .art import uses_hulls
from .art_node import ArtNode
from .batch import CLIP
from .token_renderer import PlayersTokenRenderer, TokenRenderer

_MOST_TO_TRIM = 40  # more tokens than this are too small on screen to repay it


class Tokens(ArtNode):
    """Art and interface in one call. In a deferred frame the art is already drawn and lit, so here it shows a
    copy of the lit scene instead, which erases the interface under it."""

    plane = OVER_LIGHT

    def __init__(self) -> None:
        super().__init__()
        self._pulse, self._hooks, self._clips = Cache[None](), Cache[None](), Cache[DataTexture]()
        self._calls: Cache[list[tuple[Ranges, int | None]]] = Cache()
        self._players_renderer: Cache[PlayersTokenRenderer] = Cache()

    def prepare(self, frame: Frame) -> bool:
        scene, data, device = frame.scene, frame.scene.tokens, frame.view.device
        if data is None or not data.is_shown:
            return False
        if scene.game_master:
            self.renderer = device.sync(data, TokenRenderer)
        else:
            self.renderer = own = self._players_renderer.get(data, PlayersTokenRenderer, device)
            own.sync(data, scene.party.tokens if scene.party else [])
        self.pulse = data.pulse
        self.prepare_list(frame, data, self.renderer)
        frame.fits_planes &= not self.renderer.hooked
        return True

    def damage(self, frame: Frame, damage: Damage) -> None:
        renderer = self.renderer
        if self._hooks.changed(bool(renderer.hooked)):
            damage.everywhere("tokens")
        if renderer.hooked:
            damage.game_drawing("on_draw_interface")
        self.damage_list(damage, "tokens")
        if self._pulse.changed(self.pulse) and renderer.pulsing:
            damage.add("pulsing rings", renderer.bounds.boxes[list(renderer.pulsing)])

    def draw(self, frame: Frame) -> None:
        with profiler.section("Token interface" if frame.is_deferred else "Tokens"):
            if self.renderer.batch.layouts or self.renderer.hooked:
                ignore_depth()  # interface lies at its token's depth, so the test would hide it
                self.draw_interface(frame)
            elif frame.is_deferred:
                self.draw_interface(frame)  # marks must not show through the art
            else:
                self.draw_art(frame, frame.lighting, pulse=self.pulse)

    def draw_interface(self, frame: Frame) -> None:
        renderer, hulls = self.renderer, uses_hulls(self.style)
        visible = self.culler.shown() if renderer.hooked else self.culler.visible(frame.view)
        version = visible.version, renderer.meshes.version, hulls, list(renderer.hooked)
        calls, view = self._calls.get(version, self._split_at_hooks, visible.slots, hulls), frame.view
        if view.dirty and view.is_flat and 0 < len(visible.slots) <= _MOST_TO_TRIM:
            # Large art that is barely touched would otherwise be shaded whole.
            place = view.dirty, view.matrix, renderer.bounds.version, visible.version
            clips = self._clips.get(place, self._trim, view, view.dirty, visible.slots)
            with clip_distances():
                self.draw_ranges(frame, calls[0][0], "TRIMMED", clip_data=clips.upload())
            return
        for ranges, hooked in calls:
            self.draw_ranges(frame, ranges)
            self.run_hook(frame, hooked)

    def _trim(self, view: View, dirty: CellMask, slots: Array) -> DataTexture:
        clips, (linear, offset) = view.scratch(DataTexture, CLIP), view.box_transform()
        clips.reserve(self.renderer.bounds.capacity)
        clips.records["rect"][slots] = dirty.bounds_within(
            self.renderer.bounds.boxes[slots] @ linear + offset
        )
        clips.touch(slots)
        return clips

    def _split_at_hooks(self, slots: Array, hulls: bool) -> list[tuple[Ranges, int | None]]:
        indices, hooked = self.renderer.indices(hulls, with_quads=True), self.renderer.hooked
        if not hooked:
            return [(indices.ranges(slots), None)]
        runs = np.split(slots, np.flatnonzero(np.isin(slots, list(hooked))) + 1)
        return [(indices.ranges(run), int(run[-1])) for run in runs if len(run)]

    def draw_ranges(self, frame: Frame, ranges: Ranges, *variant: str, **inputs: Any) -> None:
        renderer, view, style = self.renderer, frame.view, self.style
        if not len(ranges.counts):
            return
        defines = renderer.defines + ("QUADS",) * bool(renderer.batch.layouts) + variant
        if frame.is_in_plane:
            style, defines = style._replace(blend=REPLACE_BY_COVERAGE), (*defines, "ERASE", "NO_SCENE")
        elif frame.is_deferred:
            scene, style = view.scratch(Snapshot), style._replace(blend=REPLACE_BY_COVERAGE)
            defines += ("ERASE",)
            inputs |= {"lit_scene": scene.target.texture, "scene_is_flipped": float(scene.is_flipped)}
        elif frame.lighting:
            defines, inputs = (*defines, frame.lighting.define), inputs | frame.lighting.inputs(view)
        renderer.batch.use(view, style, defines, pulse=self.pulse, **inputs)
        renderer.indices(uses_hulls(style), with_quads=True).draw(ranges)

    def run_hook(self, frame: Frame, slot: int | None) -> None:
        token = None if slot is None else self.renderer.hooked.get(slot)
        if token and token.on_draw_interface and token.visible and token.alpha:
            with game_drawing(frame.view):
                token.on_draw_interface(token)


class _DeferredStep(Node):
    """Work for `Tokens` at an earlier place in a deferred frame. `Tokens` reports the damage."""

    def prepare(self, frame: Frame) -> bool:
        return frame.scene.tokens is not None and frame.scene.tokens.is_shown

    def damage(self, frame: Frame, damage: Damage) -> None:
        pass


class TokenArt(_DeferredStep):
    plane, can_use_canvas = UNDER_WEATHER, True

    def draw(self, frame: Frame) -> None:
        if frame.is_deferred and (tokens := frame.find(Tokens)):
            with profiler.section("Token art"):
                tokens.draw_art(frame, None, pulse=tokens.pulse)


class SceneCopy(_DeferredStep):
    plane, can_use_canvas = OVER_LIGHT, True

    def draw(self, frame: Frame) -> None:
        if frame.is_in_plane:
            return
        if frame.canvas and frame.canvas.is_open:
            frame.close_canvas()  # its texture is the copy
        elif frame.is_deferred and (tokens := frame.find(Tokens)):
            with profiler.section("Scene copy"):
                view = frame.view
                boxes = tokens.renderer.bounds.boxes[tokens.culler.visible(view).slots]
                view.scratch(Snapshot).save(view, [view.pixel_rect(bounding_box(boxes))])
