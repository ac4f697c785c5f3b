"""The smallest convex polygon of at most eight vertices round an image's visible texels."""

import numpy as np

from .arrays import Array, cross, directions

HULL_VERTICES = 8
_FLUSH_DIRECTIONS = 32
_EVEN_DIRECTIONS = directions(np.arange(24) * (2 * np.pi / 24))
_AXES = np.array([[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]])


def _chain(points: Array) -> Array:
    """One side of the convex hull of sorted points."""
    while True:
        steps = points[1:] - points[:-1]
        bulges = cross(steps[:-1], steps[1:]) > 0
        if bulges.all():
            return points[:-1]
        points = points[np.concatenate([[True], bulges, [True]])]


def convex_hull(points: Array) -> Array:
    """Anticlockwise."""
    ordered = np.unique(points[:, 0] + 1j * points[:, 1]).view(float).reshape(-1, 2)
    return np.concatenate([_chain(ordered), _chain(ordered[::-1])])


def texel_corners(visible: Array, margin: float = 0.0) -> Array:
    """The outer corners of each row's first and last visible texel, moved out by `margin`."""
    rows = np.flatnonzero(visible.any(axis=1))
    left = visible.argmax(axis=1)[rows] - margin
    right = visible.shape[1] - visible[:, ::-1].argmax(axis=1)[rows] + margin
    top, bottom = rows - margin, rows + 1 + margin
    return np.column_stack([np.concatenate([left, left, right, right]), np.concatenate([top, bottom] * 2)])


def _candidate_angles(outline: Array) -> Array:
    """Edges of the best polygon mostly lie along long edges of the outline; the rest are spread evenly."""
    centred = outline - outline.mean(axis=0)
    edges = np.roll(outline, -1, axis=0) - outline
    # Evenly after the shape is stretched round, or a thin diagonal sword would get too few useful ones.
    to_round = np.linalg.inv(np.linalg.cholesky(centred.T @ centred))
    longest = np.argsort(-((edges @ to_round.T) ** 2).sum(axis=1))[:_FLUSH_DIRECTIONS]
    flush = edges[longest, ::-1] * (1, -1)
    normals = np.concatenate([flush, _EVEN_DIRECTIONS @ to_round, _AXES])
    angles: Array = np.arctan2(normals[:, 1], normals[:, 0])
    return angles


def _best_polygon(points: Array, angles: Array, limit: float) -> Array:
    """The least polygon whose edges touch `points` from some of `angles`: a shortest cycle of eight steps."""
    angles = np.sort(angles % (2 * np.pi))
    angles = angles[np.diff(angles, append=angles[0] + 2 * np.pi) > 1e-6]
    normals = directions(angles)
    centre = points.mean(axis=0)
    touch = points[(points @ normals.T).argmax(axis=0)] - centre
    offset = (touch * normals).sum(axis=1)

    # corner[i, j] is where edge i meets edge j, if j comes next; area[i, j] is that corner's share.
    sine = cross(normals[:, None], normals[None])
    turns_left = sine > 1e-7
    sine[~turns_left] = 1
    x = (np.outer(offset, normals[:, 1]) - np.outer(normals[:, 1], offset)) / sine
    y = (np.outer(normals[:, 0], offset) - np.outer(offset, normals[:, 0])) / sine
    corner = np.stack([x, y], axis=-1)
    area = cross(touch[:, None] - touch[None], corner).astype(np.float32)
    within = np.maximum(abs(x + centre[0]), abs(y + centre[1])) <= limit + 1e-7
    area[~(turns_left & within)] = np.inf
    np.fill_diagonal(area, 0)  # staying on an edge is free, so fewer than eight may win

    two = (area[:, :, None] + area[None]).min(axis=1)
    four = (two[:, :, None] + two[None]).min(axis=1)
    eight = four + four.T
    np.fill_diagonal(eight, np.inf)
    chosen = list(divmod(int(eight.argmin()), len(angles)))
    for half in (two, area):
        pairs = zip(chosen, chosen[1:] + chosen[:1], strict=True)
        chosen = [k for i, j in pairs for k in (i, int((half[i] + half[:, j]).argmin()))]
    used = np.unique(chosen)
    vertices: Array = corner[used, np.roll(used, -1)] + centre
    return vertices


def fit_hull(points: Array, limit: float = 0.5) -> Array:
    """Eight vertices, anticlockwise, round `points`.

    No coordinate goes past +-`limit`, the image's edge. Where fewer vertices do, the last one repeats.
    """
    outline = convex_hull(points)
    vertices = _best_polygon(outline, _candidate_angles(outline), limit)
    # A vertex on the image's edge must be exactly on it, to cover the same pixels as the quad.
    vertices = np.where(abs(vertices) > limit - 1e-6, np.copysign(limit, vertices), vertices)
    return vertices[np.minimum(np.arange(HULL_VERTICES), len(vertices) - 1)]
