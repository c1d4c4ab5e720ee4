"""The value of staying, hitting and doubling, for a casino hand and all that it can become.

Values here are *joint* with the dealer not having blackjack: each is the expected gain times the
chance of that. The player's draws then keep their plain chances, and one division at the end,
by `no_blackjack`, accounts for everything that the dealer's peek revealed.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from blackjack.engine.cards import ACE, TEN, TWENTY_ONE, flexible_total
from blackjack.odds.dealer import PAYOFF, AnyDealer, Floats, Ints
from blackjack.odds.draws import BUST, draws_within
from blackjack.odds.position import POINTS, Counts, sum_points

Bools = NDArray[np.bool_]

_COMPLETES_BLACKJACK = {ACE: TEN, TEN: ACE}


@cache
def _totals(hard: int, has_ace: bool) -> Ints:
    draws = draws_within(TWENTY_ONE - hard)
    return np.array(
        [
            flexible_total(hard + points, has_ace or aces > 0)
            for points, aces in zip(draws.points.tolist(), draws.cards[:, 0].tolist(), strict=True)
        ]
    )


class HandValues:
    """Arrays with one row for each of `draws`: row 0 is `hand` itself.

    Pass `hits` to value a strategy that is already chosen; otherwise play is the best there is.
    Pass `stays` as well to skip the rows on which that strategy never stops.
    """

    def __init__(
        self,
        hand: Counts,
        unseen: Counts,
        upcard: int,
        dealer: AnyDealer,
        *,
        hits: Bools | None = None,
        stays: Bools | None = None,
    ) -> None:
        hard = sum_points(hand)
        self.draws = draws_within(TWENTY_ONE - hard)
        totals = _totals(hard, hand[0] > 0)
        self.may_draw: Bools = totals < TWENTY_ONE
        left = np.array(unseen) - self.draws.cards
        possible = (left >= 0).all(axis=1)
        shoes = np.maximum(left, 0)
        sizes = shoes.sum(axis=1, keepdims=True)
        self.next_card: Floats = shoes / np.maximum(sizes, 1)

        # [row, kind]: the chance of no blackjack once that card too has been drawn.
        clear = np.ones(shoes.shape)
        if upcard in _COMPLETES_BLACKJACK:
            kind = _COMPLETES_BLACKJACK[upcard] - 1
            dangers = shoes[:, [kind]] - (np.arange(len(POINTS)) == kind)
            clear -= dangers / np.maximum(sizes - 1, 1)
        self.no_blackjack: Floats = (self.next_card * clear).sum(axis=1)
        self.bust: Floats = (self.next_card * clear * (self.draws.after == BUST)).sum(axis=1)

        rows = np.flatnonzero(possible if stays is None else possible & stays)
        chances = dealer.chances(shoes[rows])
        # One spare row, which BUST indexes: busts are counted apart, so it stays 0.
        stay = np.zeros(len(shoes) + 1)
        stay[rows] = (chances * PAYOFF[totals[rows]]).sum(axis=1)
        self.stay: Floats = stay[:-1]
        self.double: Floats = 2 * self._after_one_card(stay, slice(None))

        self.hit: Floats = np.zeros(len(shoes))
        self.hits: Bools = self.may_draw.copy() if hits is None else hits
        played = stay.copy()
        for level in reversed(self.draws.levels):
            self.hit[level] = self._after_one_card(played, level)
            if hits is None:
                self.hits[level] &= self.hit[level] > stay[level]
            played[level] = np.where(self.hits[level], self.hit[level], stay[level])
        self.played: Floats = played[:-1]

    def _after_one_card(self, values: Floats, rows: slice) -> Floats:
        drawn: Floats = (self.next_card[rows] * values[self.draws.after[rows]]).sum(axis=1)
        return drawn - self.bust[rows]
