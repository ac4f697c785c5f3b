"""Small vectorised building blocks."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
NO_BOX = (np.inf, np.inf, -np.inf, -np.inf)  # inside out, so that it touches nothing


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
    joined: Array = np.arange(counts.sum()) + np.repeat(starts - (counts.cumsum() - counts), counts)
    return joined


def grown(array: Array, length: int) -> Array:
    """`array`, or a zero-padded copy if it is shorter than `length`. It doubles, so growth is amortised."""
    if length <= len(array):
        return array
    larger = np.zeros((max(length, 2 * len(array)), *array.shape[1:]), array.dtype)
    larger[: len(array)] = array
    return larger


def squared_distances(segments: Array, x: Array | float, y: Array | float) -> Array:
    """From points to segments (x0, y0, x1, y1), broadcast against each other."""
    start_x, start_y = segments[..., 0] - x, segments[..., 1] - y
    run_x, run_y = segments[..., 2] - segments[..., 0], segments[..., 3] - segments[..., 1]
    along = -(start_x * run_x + start_y * run_y) / np.maximum(run_x * run_x + run_y * run_y, 1e-30)
    along = np.minimum(np.maximum(along, 0), 1)
    squared: Array = (start_x + along * run_x) ** 2 + (start_y + along * run_y) ** 2
    return squared


def turned_boxes(poses: Array, sizes: Array) -> Array:
    """Left, bottom, right and top round rectangles with these poses (x, y, depth, degrees) and sizes."""
    half = abs(sizes) / 2
    with np.errstate(invalid="ignore"):  # a sprite at infinity has no box
        if poses[:, 3].any():
            angle = np.radians(poses[:, 3:])
            half = half * abs(np.cos(angle)) + half[:, ::-1] * abs(np.sin(angle))
        return np.concatenate([poses[:, :2] - half, poses[:, :2] + half], axis=1)


def joined(first: Array, second: Array) -> Array:
    """Round each pair of boxes."""
    return np.concatenate(
        [np.fmin(first[..., :2], second[..., :2]), np.fmax(first[..., 2:], second[..., 2:])], axis=-1
    )


def box_round(boxes: Array) -> Array:
    """Round all of them. It is NO_BOX for none."""
    return np.concatenate(
        [np.fmin.reduce(boxes[:, :2], initial=np.inf), np.fmax.reduce(boxes[:, 2:], initial=-np.inf)]
    )


def overlap(boxes: Array, box: Array | tuple[float, ...]) -> Array:
    """Which of `boxes` touch `box`."""
    left, bottom, right, top = boxes.T
    touching: Array = (left <= box[2]) & (right >= box[0]) & (bottom <= box[3]) & (top >= box[1])
    return touching
