"""Stock arcade at its fastest, with its own shaders: a few baked sprites in three lists, and `LightLayer`."""

import math
from collections.abc import Sequence

import arcade
from arcade.gl import NEAREST, Framebuffer, geometry

from ...media.mipmaps import is_opaque
from . import look
from .baking import Baker
from .motions import Motion, Step
from .ours import make_tile
from .scenes import BACKGROUND
from .timing import Contestant

Sprites = arcade.SpriteList[arcade.BasicSprite]


def _listed(sprites: Sequence[arcade.BasicSprite]) -> Sprites:
    """In an atlas made large enough at once, since growing one is slow."""
    textures = sorted({sprite.texture for sprite in sprites}, key=lambda texture: -texture.height)
    sizes = [(texture.image.width + 4, texture.image.height + 4) for texture in textures] or [(1, 1)]
    area = sum(width * height for width, height in sizes)
    width = max(math.ceil(math.sqrt(area)), *(width for width, _ in sizes))
    size = width, math.ceil(1.3 * area / width) + max(height for _, height in sizes) * (len(sizes) > 1)
    capacity = 1 << (len(textures) // 4096).bit_length()
    atlas = arcade.DefaultTextureAtlas(size, textures=textures, capacity=capacity)
    listed: Sprites = arcade.SpriteList(atlas=atlas, capacity=len(sprites))
    listed.extend(sprites)
    return listed


class Tuned(Contestant):
    """A token is two sprites, its lit figure and its unlit plate, or just one where nothing is lit."""

    def __init__(self, motion: Motion) -> None:
        super().__init__(motion)
        scene, ctx = self.scene, self.window.ctx
        self._baker = baker = Baker(motion.most_zoom * self.window.get_pixel_ratio(), scene.cell)
        tiles = [it._replace(texture=baker.tile(it.texture, it.width, it.height)) for it in scene.tiles]
        self._tiles = _listed([make_tile(plan) for plan in tiles])
        self._tiles.blend = not all(is_opaque(texture.image) for texture in {plan.texture for plan in tiles})
        self._ground_covers = not self._tiles.blend and _covers(motion)

        self._figures: list[arcade.BasicSprite] = []
        interface = self._make_tokens()
        self._art, self._interface = _listed(self._figures), _listed([*interface, *self._controls()])

        self._target: Framebuffer = ctx.screen
        self._lights = look.light_layer(scene, self.window) if scene.is_lit else None
        if self._lights is not None:
            self._target = ctx.framebuffer(color_attachments=[self._lights.diffuse_texture])
            self._target.clear(color=BACKGROUND)
            self._lights.diffuse_texture.filter = self._lights.light_texture.filter = NEAREST, NEAREST
            self._quad = geometry.quad_2d_fs()
            self._combine = ctx.load_program(
                vertex_shader=":system:shaders/lights/combine_vs.glsl",
                fragment_shader=":system:shaders/lights/combine_fs.glsl",
            )
            self._combine["light_buffer"], self._combine["ambient"] = 1, look.ambient(scene)
        # Under a still camera, the ground and the light are drawn once.
        self._ground: Framebuffer | None = None
        self._has_light = False
        self._keeps_layers = not motion.moves_camera

    def _make_tokens(self) -> list[arcade.BasicSprite]:
        """Fills `_figures`, and returns the interface."""
        scene, baker = self.scene, self._baker
        self._plates: list[tuple[arcade.BasicSprite, float, float]] = []
        for plan in scene.tokens:
            figure = baker.figure(plan.texture, plan.scale, plan.footprint, plan.ring)
            if scene.is_lit:
                self._figures.append(arcade.BasicSprite(figure, 1 / baker.scale, plan.x, plan.y))
            plate, centre = baker.plate(plan, None if scene.is_lit else figure.image)
            drop = (plate.height / 2 - centre) / baker.scale
            sprite = arcade.BasicSprite(plate, 1 / baker.scale, plan.x, plan.y - drop)
            self._plates.append((sprite, drop, centre))
        return [plate for plate, _, _ in self._plates]

    def _controls(self) -> list[arcade.BasicSprite]:
        baker = self._baker
        sprites: list[arcade.BasicSprite] = []
        for wall, color in zip(self.scene.walls, look.wall_colors(self.scene), strict=True):
            (x0, y0), (x1, y1) = wall.start, wall.end
            texture = baker.wall(baker.pixels(math.dist(wall.start, wall.end)))
            angle = math.degrees(math.atan2(y0 - y1, x1 - x0))
            sprites.append(arcade.Sprite(texture, 1 / baker.scale, (x0 + x1) / 2, (y0 + y1) / 2, angle))
            sprites[-1].color = color
        for box in look.control_icons(self.scene):
            texture = baker.icon(box.icon, box.width, box.color, box.ink)
            sprites.append(arcade.BasicSprite(texture, 1 / baker.scale, box.x, box.y))
        return sprites

    def apply(self, step: Step) -> None:
        figures, plates = self._figures, self._plates
        if figures:
            for index, position in step.moves:
                figures[index].position = position
        for index, (x, y) in step.moves:
            plate, drop, _ = plates[index]
            plate.position = x, y - drop
        for index, health in step.wounds:
            plate, _, centre = plates[index]
            bar = look.health_bar(self.scene.tokens[index], self.scene.cell, health)
            self._baker.paint(plate.texture.image, centre, bar)
            assert self._interface.atlas is not None
            self._interface.atlas.update_texture_image(plate.texture)

    def draw(self) -> None:
        self._target.use()
        if self._tiles or self._art:
            self._draw_ground()
            self._art.draw()
        self._draw_light()
        self._interface.draw()

    def _draw_ground(self) -> None:
        ctx = self.window.ctx
        if self._ground is not None:
            ctx.copy_framebuffer(self._ground, self._target, depth=False)
            self._target.use(force=True)
            return
        if self._lights is not None and not self._ground_covers:
            self._target.clear(color=BACKGROUND)
        self._tiles.draw()
        if self._keeps_layers:
            self._ground = ctx.framebuffer(color_attachments=[ctx.texture(self._target.size)])
            with self._ground.activate():
                self._ground.clear(color=BACKGROUND)
                self._tiles.draw()

    def _draw_light(self) -> None:
        if self._lights is None:
            return
        if self._has_light:
            self.window.use()
            self.window.ctx.disable(self.window.ctx.BLEND)  # type: ignore[no-untyped-call]
            self._lights.diffuse_texture.use(0)
            self._lights.light_texture.use(1)
            self._quad.render(self._combine)
        else:
            self._lights.draw(ambient_color=look.ambient(self.scene))
            self._has_light = self._keeps_layers


def _covers(motion: Motion) -> bool:
    scene = motion.scene
    area = sum(abs(tile.width * tile.height) for tile in scene.tiles)
    return area == scene.bounds.width * scene.bounds.height
