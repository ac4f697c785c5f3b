"""Small vectorised building blocks."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Box = tuple[float, float, float, float]  # left, bottom, right, top
OUTWARD = np.array([-1, -1, 1, 1], np.float32)  # times a padding, it grows a box
NO_BOX = (np.inf, np.inf, -np.inf, -np.inf)  # inside out, so that it touches nothing
_FEW = 40  # boxes; Python handles this many faster than numpy does
NO_BOXES: Array = np.zeros((0, 4), np.float32)


def cross(a: Array, b: Array) -> Array:
    product: Array = a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]
    return product


def directions(angles: Array) -> Array:
    unit = np.empty((len(angles), 2))
    unit[:, 0], unit[:, 1] = np.cos(angles), np.sin(angles)
    return unit


def polygon_area(vertices: Array) -> float:
    return float(abs(cross(vertices, np.roll(vertices, -1, axis=0)).sum()) / 2)


def ranges(starts: Array | int, counts: Array) -> Array:
    """`range(start, start + count)` for each pair, end to end."""
    numbers: Array = np.arange(counts.sum()) + np.repeat(starts - (counts.cumsum() - counts), counts)
    return numbers


def grown(array: Array, length: int, fill: Any = None) -> Array:
    """`array` or, if it is shorter than `length`, a copy at least twice as long, padded with `fill` or 0."""
    if length <= len(array):
        return array
    larger = np.zeros((max(length, 2 * len(array)), *array.shape[1:]), array.dtype)
    larger[: len(array)] = array
    if fill is not None:
        larger[len(array) :] = fill
    return larger


def squared_distances(segments: Array, x: Array | float, y: Array | float) -> Array:
    """From points to segments (x0, y0, x1, y1), broadcast against each other."""
    start_x, start_y = segments[..., 0] - x, segments[..., 1] - y
    run_x, run_y = segments[..., 2] - segments[..., 0], segments[..., 3] - segments[..., 1]
    along = -(start_x * run_x + start_y * run_y) / np.maximum(run_x * run_x + run_y * run_y, 1e-30)
    along = np.minimum(np.maximum(along, 0), 1)
    squared: Array = (start_x + along * run_x) ** 2 + (start_y + along * run_y) ** 2
    return squared


def rotated_boxes(poses: Array, sizes: Array) -> Array:
    """The bounding boxes of rectangles with these poses (x, y, depth, degrees) and sizes."""
    half = abs(sizes) / 2
    with np.errstate(invalid="ignore"):  # a sprite at infinity has no box
        if poses[:, 3].any():
            angle = np.radians(poses[:, 3:])
            half = half * abs(np.cos(angle)) + half[:, ::-1] * abs(np.sin(angle))
        return np.concatenate([poses[:, :2] - half, poses[:, :2] + half], axis=1)


def union(first: Array, second: Array) -> Array:
    """The bounding box of each pair of boxes."""
    return np.where(OUTWARD < 0, np.fmin(first, second), np.fmax(first, second))


def bounding_box(boxes: Array) -> Array:
    """One box that holds all of these. NO_BOX if there are none."""
    lows, highs = np.fmin.reduce(boxes[:, :2], initial=np.inf), np.fmax.reduce(boxes[:, 2:], initial=-np.inf)
    return np.concatenate([lows, highs])


def area(box: Box) -> float:
    return max(box[2] - box[0], 0) * max(box[3] - box[1], 0)


def padded(box: Any, padding: float) -> Box:
    return box[0] - padding, box[1] - padding, box[2] + padding, box[3] + padding


def enclosing(boxes: Iterable[Any]) -> tuple[Any, Any, Any, Any]:
    """As `bounding_box`, for a few boxes that are not in an array."""
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)


def contains(outer: Box, inner: Box) -> bool:
    return outer[0] <= inner[0] and outer[1] <= inner[1] and outer[2] >= inner[2] and outer[3] >= inner[3]


def intersection(a: Any, b: Any) -> tuple[Any, Any, Any, Any]:
    """Inside out if there is none."""
    return max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])


def segment_boxes(segments: Array) -> Array:
    starts, ends = segments[:, :2], segments[:, 2:4]
    return np.concatenate([np.minimum(starts, ends), np.maximum(starts, ends)], axis=1)


def overlap(boxes: Array, box: Array | tuple[float, ...]) -> Array:
    """Which of `boxes` touch `box`."""
    left, bottom, right, top = boxes.T
    touching: Array = (left <= box[2]) & (right >= box[0]) & (bottom <= box[3]) & (top >= box[1])
    return touching


def bounds_near(boxes: Array, box: Box) -> Box:
    """The bounding box of those that touch `box`."""
    if len(boxes) > _FEW:
        return tuple(bounding_box(boxes[overlap(boxes, box)]).tolist())
    left, bottom, right, top = box
    near = [
        it for it in boxes.tolist() if it[0] <= right and it[1] <= top and it[2] >= left and it[3] >= bottom
    ]
    return enclosing(near) if near else NO_BOX
