"""Who beats whom: cycles, and the mix of strategies that nothing beats."""

from collections.abc import Iterable, Mapping, Sequence

import networkx as nx
import numpy as np

from autoplay.analysis.estimates import UPPER_TAIL, Estimate
from autoplay.analysis.tournament.scoring import Numbers

MOST_CYCLES = 5
REDRAWS = 200
NEGLIGIBLE = 1e-9

Pair = tuple[int, int]


def cycles(wins: Mapping[Pair, float]) -> list[list[int]]:
    """Rings in which each beats the next: the shortest first, then those with the widest margins.

    `wins` holds the margin of each (winner, loser). Of the rings through any one win, only a
    shortest is considered.
    """
    graph = nx.DiGraph(list(wins))
    rings = set()
    for winner, loser in wins:
        if nx.has_path(graph, loser, winner):
            ring = nx.shortest_path(graph, loser, winner)
            start = ring.index(min(ring))
            rings.add((*ring[start:], *ring[:start]))

    def order(ring: tuple[int, ...]) -> tuple[int, float, tuple[int, ...]]:
        return len(ring), -min(wins[pair] for pair in nx.utils.pairwise(ring, cyclic=True)), ring

    return [list(ring) for ring in sorted(rings, key=order)[:MOST_CYCLES]]


def maximin(margins: Numbers) -> Numbers:
    """The chances of picking each row that make the worst column's margin as high as it can be."""
    from scipy.optimize import linprog  # slow to import, and often not needed

    count = len(margins)
    beats_all = (margins + np.eye(count) > 0).all(axis=1)
    if beats_all.any():
        return beats_all.astype(float)
    solved = linprog(
        c=[*np.zeros(count), -1],  # the last unknown is the margin that is guaranteed
        A_ub=np.hstack([-margins.T, np.ones((count, 1))]),
        b_ub=np.zeros(count),
        A_eq=[[*np.ones(count), 0]],
        b_eq=[1],
        bounds=[*[(0, 1)] * count, (None, None)],
    )
    return np.where(solved.x[:count] > NEGLIGIBLE, solved.x[:count], 0.0)


def equilibrium(
    among: Sequence[int], pairs: Sequence[Pair], margins: Iterable[float], covariance: Numbers
) -> dict[int, Estimate]:
    """Each one's share of the mix, with the range that it takes as the margins are redrawn.

    The redraws are a parametric bootstrap, from the joint normal law of the mean margins.
    """
    firsts, seconds = np.array(pairs).T

    def mix(values: Numbers) -> Numbers:
        matrix = np.zeros((seconds.max() + 1,) * 2)
        matrix[firsts, seconds], matrix[seconds, firsts] = values, -values
        return maximin(matrix[np.ix_(among, among)])

    means = np.array(list(margins))
    redrawn = np.random.default_rng(0).multivariate_normal(
        means, covariance, REDRAWS, check_valid="ignore", method="eigh"
    )
    lows, highs = np.quantile([mix(each) for each in redrawn], [1 - UPPER_TAIL, UPPER_TAIL], axis=0)
    return {
        entrant: Estimate(share, min(low, share), max(high, share))
        for entrant, share, low, high in zip(
            among, mix(means).tolist(), lows.tolist(), highs.tolist(), strict=True
        )
        if max(share, high) > 0
    }
