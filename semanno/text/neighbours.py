"""The nearest vectors: exactly among few, and by way of clusters among many."""

import numpy as np
from scipy.sparse import csr_array, vstack

from semanno.progress import tracked
from semanno.text.arrays import Numbers, Vectors, stable_order, strongest, unit_rows

_MOST_SEARCHED_WHOLE = 20_000
_COSINES_AT_ONCE = 4_000_000
_CLUSTER_SIZE = 400
_LARGEST_CLUSTER = 10 * _CLUSTER_SIZE  # Only vectors that are nearly equal make a larger one.
_CLUSTERS_SEARCHED = 12
_CLUSTERING_ROUNDS = 3
_QUERIES_AT_ONCE = 20_000
_TASK = "Linking words and concepts"


def nearest(queries: Vectors, targets: Vectors, *, count: int, floor: float) -> csr_array:
    """Each query's cosines to its `count` nearest targets, where they pass `floor`.

    Among very many targets, only those in the clusters nearest to the query are looked at.
    """
    if len(targets) > _MOST_SEARCHED_WHOLE:
        clusters = _Clusters(targets)
        search, step = clusters.nearest, _QUERIES_AT_ONCE
    else:
        search, step = _Whole(targets).nearest, _COSINES_AT_ONCE // len(targets)
    firsts = tracked(range(0, len(queries), step), _TASK, unit="blocks")
    return csr_array(vstack([search(queries[first : first + step], count, floor) for first in firsts]))


class _Whole:
    def __init__(self, targets: Vectors) -> None:
        self._targets = targets

    def nearest(self, queries: Vectors, count: int, floor: float) -> csr_array:
        cosines = queries @ self._targets.T
        places = np.divmod(np.flatnonzero(cosines > floor), len(self._targets))
        return strongest(csr_array((cosines[places], places), shape=cosines.shape), count)


class _Clusters:
    """Spherical k-means."""

    def __init__(self, targets: Vectors) -> None:
        self._targets = targets
        self._centres = targets[::_CLUSTER_SIZE]
        for _ in tracked(range(_CLUSTERING_ROUNDS), "Grouping concepts", unit="rounds"):
            homes = self._homes()
            shape = (len(self._centres), len(targets))
            members = csr_array((np.ones(len(homes), np.float32), (homes, np.arange(len(homes)))), shape)
            self._centres = unit_rows(members @ targets)
        self._members = [members[:_LARGEST_CLUSTER] for members in self._by_cluster(self._homes())]

    def nearest(self, queries: Vectors, count: int, floor: float) -> csr_array:
        searched = _greatest(queries @ self._centres.T, _CLUSTERS_SEARCHED)
        found = []
        for visits, members in zip(self._by_cluster(searched.ravel()), self._members, strict=True):
            visitors = visits // searched.shape[1]
            cosines = queries[visitors] @ self._targets[members].T
            best = _greatest(cosines, count)
            cosines = np.take_along_axis(cosines, best, axis=1)
            rows, columns = np.nonzero(cosines > floor)
            found.append((cosines[rows, columns], visitors[rows], members[best[rows, columns]]))
        cosines, rows, columns = map(np.concatenate, zip(*found, strict=True))
        return strongest(csr_array((cosines, (rows, columns)), (len(queries), len(self._targets))), count)

    def _homes(self) -> Numbers:
        parts = np.array_split(self._targets, len(self._targets) // _QUERIES_AT_ONCE + 1)
        return np.concatenate([(part @ self._centres.T).argmax(axis=1) for part in parts])

    def _by_cluster(self, clusters: Numbers) -> list[Numbers]:
        order = stable_order(clusters)
        return np.split(order, np.searchsorted(clusters[order], np.arange(1, len(self._centres))))


def _greatest(values: Vectors, count: int) -> Numbers:
    """The columns of each row's `count` greatest values."""
    if values.shape[1] <= count:
        return np.indices(values.shape)[1]
    return np.argpartition(values, -count, axis=1)[:, -count:]
