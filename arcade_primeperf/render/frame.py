"""A frame: four phases over one list of nodes. docs/architecture.md explains them."""

from collections.abc import Callable, Sequence

from .compositor.views import Views
from .gl.profiler import profiler
from .gl.state import active_view
from .layer import Backdrops, Overlays, Weather
from .lighting.nodes import BackdropLight, Lights, SceneLight
from .lighting.sight import PartySight
from .marks import Marks
from .node import Node, Scene
from .reference import with_fallbacks
from .shapes.grid import GridLines
from .sprites.deferred import SceneCopy, UnlitArt
from .sprites.hull_view import Hulls
from .sprites.icons import DoorIcons, Icons
from .sprites.roofs import Roofs
from .sprites.tiles import Tiles
from .sprites.tokens import Tokens
from .sprites.walls import Walls

# From the bottom up. The first two draw nothing: they prepare what the others read.
TABLE: Sequence[type[Node]] = (
    *(PartySight, Lights),
    *(Backdrops, BackdropLight, Tiles, UnlitArt, Weather, SceneLight, SceneCopy),  # lit
    *(GridLines, Marks, Walls, DoorIcons, Tokens, Roofs, Icons),  # unlit, but for art
    *(Overlays, Hulls),  # over the frame cache
)


class FrameGraph:
    """Draws a table, or one list with only its own nodes."""

    def __init__(self, nodes: Sequence[type[Node]] = TABLE) -> None:
        self._nodes, self.views = nodes, Views()

    def draw(self, extract: Callable[[], Scene], depth_test: bool = False) -> None:
        with active_view(depth_test) as view:
            if view.is_empty:
                return
            view.device.start_rendering()
            with profiler.section("Extract"):
                scene = extract()
            with self.views.frame(view, scene, with_fallbacks(self._nodes)) as (frame, cache):
                with profiler.section("Prepare"):
                    nodes = frame.prepare()
                cached = [node for node in nodes if node.is_cached]
                with profiler.section("Damage"):
                    dirty = cache.damage(frame, cached)
                cache.draw(frame, cached, dirty)
                frame.draw([node for node in nodes if not node.is_cached])
