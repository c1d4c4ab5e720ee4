"""Every set of cards that a hand can still draw without busting, as arrays."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from blackjack.odds.dealer import PLACE_VALUES, Ints
from blackjack.odds.position import POINTS

BUST = -1


class Draws(NamedTuple):
    """Multisets of cards in rising order of points. Row 0 is the empty one."""

    cards: NDArray[np.int8]  # [row, kind]
    points: Ints  # [row]
    after: Ints  # [row, kind]: the row with one more such card, or BUST
    levels: list[slice]  # the rows of each number of points

    def only(self, rows: Ints) -> "Draws":
        """These rows, numbered anew. A card that leads to any other counts as a bust."""
        numbers = np.full(len(self.points) + 1, BUST)
        numbers[rows] = np.arange(len(rows))
        points = self.points[rows]
        return Draws(self.cards[rows], points, numbers[self.after[rows]], _levels(points))


@cache
def draws_within(room: int) -> Draws:
    """All the multisets worth at most `room` points, with aces as 1."""
    cards, worths = np.zeros((1, len(POINTS)), dtype=np.int8), np.array(POINTS)
    for worth in POINTS:
        one = (worths == worth).astype(np.int8)
        cards = np.vstack([cards + count * one for count in range(room // worth + 1)])
        cards = cards[cards @ worths <= room]
    cards = cards[np.argsort(cards @ worths, kind="stable")]
    points, keys = cards @ worths, cards @ PLACE_VALUES
    by_key = np.argsort(keys)
    places = np.searchsorted(keys[by_key], keys[:, None] + PLACE_VALUES)
    after = np.where(points[:, None] + worths <= room, by_key.take(places, mode="clip"), BUST)
    return Draws(cards, points, after, _levels(points))


def _levels(points: Ints) -> list[slice]:
    starts = np.flatnonzero(np.diff(points, prepend=-1)).tolist()
    return [slice(*bounds) for bounds in pairwise([*starts, len(points)])]
