"""Where a paper's ranked values stop falling steeply."""

import numpy as np

from semanno.text.arrays import Flags, Numbers, Values, best_first, places_in_group


def is_above_elbow(papers: Numbers, values: Values) -> Flags:
    """Whether each is above the point where its paper's falling values lie furthest below a straight line.

    Where they have no such bend, as when all are equal, all are.
    """
    order = best_first(papers, values)
    papers, falling = papers[order], values[order]
    places, last_place = places_in_group(papers), np.bincount(papers)[papers] - 1
    first = np.arange(len(order)) - places
    drop = falling[first + last_place] - falling[first]
    line = falling[first] + drop * places / np.maximum(last_place, 1)
    sags = np.maximum(line - falling, 0)
    elbows = best_first(papers, sags, count=1)
    floors = np.where(sags[elbows] > 1e-6, falling[elbows], 0)
    is_above = np.empty(len(order), dtype=bool)
    is_above[order] = falling > np.repeat(floors, last_place[elbows] + 1)
    return is_above
