"""Every set of cards that a hand can still draw without busting, as arrays."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from blackjack.odds.dealer import Ints
from blackjack.odds.position import POINTS, Counts, with_card

BUST = -1


class Draws(NamedTuple):
    """Multisets of cards in rising order of points. Row 0 is the empty one."""

    cards: NDArray[np.int8]  # [row, kind]
    points: Ints  # [row]
    after: Ints  # [row, kind]: the row with one more such card, or BUST
    levels: list[slice]  # the rows of each number of points


@cache
def draws_within(room: int) -> Draws:
    """All the multisets worth at most `room` points, with aces as 1."""
    by_points: list[dict[Counts, None]] = [{} for _ in range(room + 1)]
    by_points[0][(0,) * len(POINTS)] = None
    for worth, level in enumerate(by_points):
        for cards in level:
            for points in POINTS[: room - worth]:
                by_points[worth + points][with_card(cards, points)] = None
    rows: dict[Counts, int] = {}
    levels = []
    for level in by_points:
        levels.append(slice(len(rows), len(rows) + len(level)))
        for cards in level:
            rows[cards] = len(rows)
    counts = np.array(list(rows), dtype=np.int8)
    after = [[rows.get(with_card(cards, points), BUST) for points in POINTS] for cards in rows]
    return Draws(counts, counts @ np.array(POINTS), np.array(after), levels)
