"""Parts of a picture, as masks of square cells. Any number of boxes become a few disjoint rectangles."""

import numpy as np

from .arrays import Array

CELL = 16  # pixels


def cell_shape(size: tuple[int, int]) -> tuple[int, int]:
    """Rows and columns."""
    return -(-size[1] // CELL), -(-size[0] // CELL)


def _spans(boxes: Array, shape: tuple[int, ...]) -> tuple[Array, Array, Array, Array]:
    """The first cell and the one past the last, on each axis. A box that is not a number has none."""
    cells = np.floor(boxes.T / CELL)
    cells[2:] += 1
    left, bottom, right, top = np.fmin(np.fmax(cells, 0), np.array([*shape[::-1]] * 2)[:, None]).astype(
        np.intp
    )
    return left, bottom, np.maximum(right, left), np.maximum(top, bottom)


def touched_cells(boxes: Array, size: tuple[int, int]) -> Array:
    """`boxes` holds left, bottom, right and top, in pixels."""
    rows, columns = cell_shape(size)
    left, bottom, right, top = _spans(boxes, (rows, columns))
    if len(boxes) < 48:
        mask = np.zeros((rows, columns), bool)
        for x0, y0, x1, y1 in zip(left.tolist(), bottom.tolist(), right.tolist(), top.tolist(), strict=True):
            mask[y0:y1, x0:x1] = True
        return mask
    stride, total = columns + 1, (rows + 1) * (columns + 1)
    steps = np.bincount(np.concatenate([bottom * stride + left, top * stride + right]), minlength=total)
    steps -= np.bincount(np.concatenate([bottom * stride + right, top * stride + left]), minlength=total)
    counts: Array = steps.reshape(-1, stride).cumsum(axis=0).cumsum(axis=1)[:-1, :-1]
    return counts > 0


def running_totals(mask: Array) -> Array:
    totals = np.zeros((mask.shape[0] + 1, mask.shape[1] + 1), np.int32)
    mask.cumsum(axis=0, dtype=np.int32).cumsum(axis=1, out=totals[1:, 1:])
    return totals


def touches(totals: Array, boxes: Array) -> Array:
    """Whether each box touches a cell of the mask that has these running totals."""
    rows, stride = totals.shape
    left, bottom, right, top = _spans(boxes, (rows - 1, stride - 1))
    flat, low, high = totals.ravel(), bottom * stride, top * stride
    touching: Array = flat[high + right] + flat[low + left] > flat[high + left] + flat[low + right]
    return touching


def rectangles(mask: Array, size: tuple[int, int]) -> Array:
    """Disjoint boxes, in pixels, that make up the mask. Equal runs of neighbouring rows are joined."""
    padded = np.zeros((mask.shape[0], mask.shape[1] + 2), bool)
    padded[:, 1:-1] = mask
    edges = np.flatnonzero(padded[:, 1:] != padded[:, :-1])
    row, left = np.divmod(edges[::2], mask.shape[1] + 1)
    right = left + edges[1::2] - edges[::2]
    runs = np.sort((left << 16 | right) << 16 | row)
    firsts, lasts = runs[np.diff(runs, prepend=-2) != 1], runs[np.diff(runs, append=-2) != 1]
    boxes = np.column_stack([firsts >> 32, firsts & 0xFFFF, firsts >> 16 & 0xFFFF, (lasts & 0xFFFF) + 1])
    clipped: Array = np.minimum(boxes * CELL, size * 2)
    return clipped
