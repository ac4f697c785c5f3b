"""Stock arcade as a skilled user batches it: a sprite for each piece, and `LightLayer` in every frame."""

import arcade

from . import look
from .motions import Motion, Step
from .tuned import Tuned

Piece = tuple[arcade.BasicSprite, float, float]  # and its place from the token's centre
_HEALTH = 1  # the piece that shows it


class Batched(Tuned):
    """It has tuned arcade's textures and unblended ground, but keeps no layer and joins no pieces."""

    def __init__(self, motion: Motion) -> None:
        super().__init__(motion)
        self._keeps_layers = False

    def _make_tokens(self) -> list[arcade.BasicSprite]:
        baker, cell = self._baker, self.scene.cell
        self._pieces: list[list[Piece]] = []
        for plan in self.scene.tokens:
            figure = baker.figure(plan.texture, plan.scale, plan.footprint, plan.ring)
            self._figures.append(arcade.BasicSprite(figure, 1 / baker.scale, plan.x, plan.y))
            pieces = [(self._sprite(box), box.x, box.y) for box in look.interface(plan, cell)]
            name = arcade.BasicSprite(baker.name(plan.name), 1 / baker.scale)
            self._pieces.append([*pieces, (name, 0, -look.name_drop(plan, cell))])
            self._move(len(self._pieces) - 1, plan.x, plan.y)
        return [sprite for pieces in self._pieces for sprite, _, _ in pieces]

    def _sprite(self, box: look.Box) -> arcade.BasicSprite:
        if box.icon:
            texture = self._baker.icon(box.icon, box.width, box.color, box.ink)
            return arcade.BasicSprite(texture, 1 / self._baker.scale)
        sprite = arcade.BasicSprite(self._baker.white)
        sprite.size, sprite.color = (box.width, box.height), box.color
        return sprite

    def _move(self, index: int, x: float, y: float) -> None:
        self._figures[index].position = x, y
        for sprite, dx, dy in self._pieces[index]:
            sprite.position = x + dx, y + dy

    def apply(self, step: Step) -> None:
        for index, (x, y) in step.moves:
            self._move(index, x, y)
        for index, health in step.wounds:
            box = look.health_bar(self.scene.tokens[index], self.scene.cell, health)[_HEALTH]
            sprite = self._pieces[index][_HEALTH][0]
            sprite.width, sprite.color = box.width, box.color
            self._pieces[index][_HEALTH] = sprite, box.x, box.y
            self._move(index, *self._figures[index].position)
