"""The exact expected points of a roster's best lineup, over who turns out to be fit.

Best lineups form a matroid, so their points are the integral, over a falling bar, of how many slots the fit
players above the bar can fill.
"""

from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import product

import numpy as np

from models.league.league import slot_positions
from models.nfl.slots import positions_for

_MOST_AT_A_POSITION = 15  # starters, which bounds the table below


def _fillable(slots: tuple[str, ...]) -> np.ndarray:
    """How many slots can be filled, indexed by the number of fit players at each position."""
    positions = slot_positions(slots)

    def room(members: Sequence[str]) -> int:
        return sum(not set(members).isdisjoint(positions_for(slot)) for slot in slots)

    counts = np.indices([min(room([position]), _MOST_AT_A_POSITION) + 1 for position in positions])
    # König's theorem: the tightest bottleneck among sets of positions.
    limits = (
        room([p for p, inside in zip(positions, subset, strict=True) if inside])
        + counts[~np.array(subset)].sum(axis=0)
        for subset in product((False, True), repeat=len(positions))
    )
    return reduce(np.minimum, limits)


class _Formula:
    """The expected number of slots filled, as a sum of products of tails.

    A tail is the chance that a position has at least so many fit players. The weights are the differences of
    `_fillable` along every axis, and all but a few are 0.
    """

    def __init__(self, slots: tuple[str, ...]) -> None:
        weights = _fillable(slots)
        for axis in range(weights.ndim):
            weights = np.diff(weights, axis=axis, prepend=0)
        # Each position has a row of tails for each count, starting from a count of 0.
        self.row_positions = np.repeat(np.arange(weights.ndim), weights.shape)
        self.certain = np.cumsum([0, *weights.shape[:-1]])
        self.row_positions[self.certain] = -1
        # Products over two halves of the positions are few, and a matrix pairs them up.
        terms = np.argwhere(weights)
        (left, rows), (right, columns) = (
            np.unique(terms * half, axis=0, return_inverse=True)
            for half in (np.arange(weights.ndim) < 2, np.arange(weights.ndim) >= 2)
        )
        self._halves = [[(self.certain + term)[term > 0].tolist() for term in half] for half in (left, right)]
        self._weights = np.zeros((len(left), len(right)), np.float32)
        self._weights[rows.ravel(), columns.ravel()] = weights[tuple(terms.T)]

    def __call__(self, tails: np.ndarray) -> np.ndarray:
        left, right = (
            np.array([reduce(np.multiply, [tails[row] for row in rows or [0]]).ravel() for rows in half])
            for half in self._halves
        )
        return np.einsum("ij,ij->j", self._weights @ right, left).reshape(tails.shape[1:])


_formula = lru_cache(maxsize=64)(_Formula)


def lineup_points(
    slots: tuple[str, ...], positions: np.ndarray, means: np.ndarray, chances: np.ndarray
) -> np.ndarray:
    """Each player is fit by his own chance. A row is a roster. `positions` index `slot_positions(slots)`."""
    formula, (rosters, players) = _formula(slots), means.shape
    order = (np.argsort(-means, axis=1) + players * np.arange(rosters)[:, None]).T
    positions, means, chances = (values.take(order) for values in (positions, np.maximum(means, 0), chances))
    fit = (positions[:, None] == formula.row_positions[1:, None]) * chances[:, None].astype(np.float32)
    tails = np.zeros((players + 1, len(formula.row_positions), rosters), np.float32)  # among the best so many
    tails[:, formula.certain] = 1
    for before, after, chance in zip(tails, tails[1:], fit, strict=False):
        after[1:] = before[1:] + chance * (before[:-1] - before[1:])
    filled = formula(tails[1:].swapaxes(0, 1))
    return (filled * -np.diff(means.astype(float), axis=0, append=0)).sum(axis=0)
