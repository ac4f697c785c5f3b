"""Groups of tokens whose art can be drawn together, and then their interface."""

import numpy as np

from ...geometry.arrays import Array

_LARGEST_GROUP = 48  # keeps the overlap test linear


def group_starts(covers: Array, interface: Array, ends_group: Array) -> Array:
    """The places at which a new group starts, given boxes (left, bottom, right, top) in drawing order.

    A token starts a new group when what it `covers` touches the `interface` of an earlier one in the group.
    """
    count = len(covers)
    earlier = np.arange(count)[:, None] - np.arange(1, _LARGEST_GROUP)
    boxes = interface[np.maximum(earlier, 0)]
    touches = ((covers[:, None, :2] < boxes[..., 2:]) & (covers[:, None, 2:] > boxes[..., :2])).all(axis=2)
    last_touched = np.where(touches, earlier, earlier[:, -1:] - 1).max(axis=1)
    last_touched[1:][ends_group[:-1]] = np.flatnonzero(ends_group[:-1])

    firsts = [0]
    for index, touched in enumerate(last_touched.tolist()):
        if touched >= firsts[-1]:
            firsts.append(index)
    return np.array(firsts[1:], int)
