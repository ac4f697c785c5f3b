"""Tokens: art by elevation, each followed by its interface, so that art covers the interface under it."""

from typing import Any

import numpy as np

from ...geometry.arrays import Array, overlap
from ...geometry.cells import CellMask
from ...scene.changes import TRANSFORM, Cache
from ..compositor.damage import Damage
from ..gl.blend import OVER
from ..gl.data_texture import DataTexture
from ..gl.indices import Ranges
from ..gl.profiler import profiler
from ..gl.state import clip_distances, game_drawing, ignore_depth
from ..gl.view import View
from ..node import OVER_LIGHT, Frame
from .art import uses_hulls
from .art_node import ArtNode, erasing
from .batch import CLIP
from .token_cache import TokenCache
from .token_renderer import PlayersTokenRenderer, TokenRenderer

_CROWD = 100  # so many tokens that keep changing are a motion, as a camera's is
_MOST_BREAKS = 6  # between cached tokens and others, each of which is a call
_MOST_TO_TRIM = 40  # more tokens than this are too small on screen to repay it


class Tokens(ArtNode):
    """Art and interface in one call, and then the labels in another. See also deferred.py."""

    plane, can_use_canvas, may_cache = OVER_LIGHT, True, True

    def __init__(self) -> None:
        super().__init__(padding=2.0)  # a token in a ring lies up to half a pixel from its place
        self._caches, self._seen = (Cache[TokenCache](), Cache[TokenCache]()), 0
        self._labels: Cache[Ranges] = Cache()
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
        self._has_hooks = bool(self.renderer.hooked and self.culler.shown_among(self.renderer.hooked))
        frame.fits_planes &= not self._has_hooks
        if device.is_software and len(shown := self.culler.shown().slots) >= _CROWD:
            bounds = self.renderer.bounds
            moved, self._seen = bounds.changed(self._seen, TRANSFORM), bounds.version
            frame.is_animated |= len(moved) >= _CROWD and np.isin(shown, moved, kind="table").sum() >= _CROWD
        return True

    def damage(self, frame: Frame, damage: Damage) -> None:
        renderer = self.renderer
        if self._hooks.changed(self._has_hooks):
            damage.everywhere("tokens")
        if self._has_hooks:
            damage.game_drawing("on_draw_interface")
        self.damage_list(damage, "tokens")
        if self._pulse.changed(self.pulse) and renderer.pulsing:
            damage.add("pulsing rings", renderer.bounds.boxes[self.culler.shown_among(renderer.pulsing)])

    def draw(self, frame: Frame) -> None:
        with profiler.section("Token interface" if frame.is_deferred else "Tokens"):
            renderer = self.renderer
            if renderer.batch.layouts or renderer.labels.layouts or renderer.hooked:
                ignore_depth()  # interface lies at its token's depth, so the test would hide it
            if self.program_art:
                self._draw_with_program(frame)
            elif not self._draw_cached(frame, labels=False):
                frame.close_canvas()
                # In a deferred frame even bare art must erase the marks under it.
                if renderer.batch.layouts or renderer.hooked or frame.is_deferred:
                    self.draw_interface(frame)
                else:
                    self.draw_art(frame, frame.lighting, pulse=self.pulse)
            if renderer.labels.layouts and not self._draw_cached(frame, labels=True):
                frame.close_canvas()
                self.draw_labels(frame)

    def _draw_with_program(self, frame: Frame) -> None:
        """The program may put the art anywhere, so all the interface lies over all the art."""
        if not frame.is_deferred:
            self.draw_art(frame, None, pulse=self.pulse)
        batch, slots = self.renderer.batch, self.culler.shown().slots
        batch.draw_quads(frame.close_canvas(), batch.ranges(slots), self.style)
        for slot in slots[np.isin(slots, list(self.renderer.hooked))].tolist():
            self.run_hook(frame, slot)

    def _draw_cached(self, frame: Frame, labels: bool) -> bool:
        """The labels, or all the rest, from a token cache. False if that would not look right, or pay."""
        view, renderer, lighting = frame.view, self.renderer, None if labels else frame.lighting
        is_wanted = frame.canvas and (frame.is_in_motion or frame.has_game_drawing)
        is_steady = not (frame.is_deferred or (frame.lighting and frame.is_light_busy))
        if not (is_wanted and is_steady and view.is_plain and self.style.blend is OVER and self.may_cache):
            return False
        slots = (self.culler.visible(view) if view.dirty else self.culler.shown()).slots
        is_drawn = overlap(renderer.bounds.boxes, view.padded_box()).take(slots)
        is_hooked = np.zeros(len(slots), bool)
        if labels:
            is_drawn &= renderer.labels.blocks.counts[slots] > 0
        elif renderer.hooked:
            is_hooked = np.isin(slots, list(renderer.hooked))
        slots, is_hooked, is_drawn = (each[is_drawn | is_hooked] for each in (slots, is_hooked, is_drawn))
        is_cached = is_drawn & renderer.have_rings(slots)
        starts = np.flatnonzero((is_cached[1:] != is_cached[:-1]) | is_hooked[:-1]) + 1
        if not is_cached.any() or len(starts) > _MOST_BREAKS + is_hooked.sum():
            return False

        def draw_directly(some: Array, inputs: dict[str, Any], *variant: str) -> None:
            if labels:
                renderer.labels.draw_quads(
                    frame.view, renderer.labels.ranges(some), self.style, *variant, **inputs
                )
            else:
                ranges = renderer.indices(uses_hulls(self.style), with_quads=True).ranges(some)
                self.draw_ranges(frame, ranges, *variant, **inputs)

        # Light baked under a sliding camera is up to a pixel off, so it is baked again at rest.
        look = self.style, renderer.store.version, lighting and (lighting.version, frame.motion.is_recent)
        cache = self._caches[labels].get(renderer, TokenCache, view.device, renderer, labels)
        lit = lighting.valid if lighting and lighting.light_map else None
        if not cache.update(view, slots[is_cached], look, lit, draw_directly):
            return False
        if not labels:
            frame.open_canvas()
        for first, run in zip([0, *starts.tolist()], np.split(slots, starts), strict=True):
            if is_cached[first]:
                cache.draw(frame.view, run)
            else:
                draw_directly(run, {})
            self.run_hook(frame, None if labels else int(run[-1]))
        return True

    def draw_labels(self, frame: Frame) -> None:
        labels, visible = self.renderer.labels, self.culler.visible(frame.view)
        version = visible.version, labels, self.renderer.meshes.version
        labels.draw_quads(frame.view, self._labels.get(version, labels.ranges, visible.slots), self.style)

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
        if frame.is_deferred:
            style, variant, scene = erasing(frame, style)
            defines, inputs = defines + variant, inputs | scene
        elif frame.lighting:
            defines, inputs = (*defines, frame.lighting.define), inputs | frame.lighting.inputs(view)
        renderer.batch.use(view, style, defines, pulse=self.pulse, **inputs)
        renderer.indices(uses_hulls(style), with_quads=True).draw(ranges)

    def run_hook(self, frame: Frame, slot: int | None) -> None:
        token = None if slot is None else self.renderer.hooked.get(slot)
        if token and token.on_draw_interface and token.visible and token.alpha:
            with game_drawing(frame.close_canvas()):
                token.on_draw_interface(token)
