"""The value of staying, hitting and doubling, for a casino hand and all that it can become.

Values here are *joint* with the dealer not having blackjack: each is the expected gain times the
chance of that. The player's draws then keep their plain chances, and one division at the end,
by `is_played`, accounts for everything that the dealer's peek revealed.

Without a hole card there is no peek. The best play is the same, as a blackjack takes the stake
however the hand was played. So that loss is taken off at the end, and nothing is divided.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from blackjack.engine.cards import TWENTY_ONE, flexible_total
from blackjack.engine.rules import Rules
from blackjack.odds.dealer import PAYOFF, AnyDealer, Floats, Ints, sum_rows
from blackjack.odds.draws import BUST, Draws, draws_within
from blackjack.odds.position import COMPLETES_BLACKJACK, Counts, sum_points

Bools = NDArray[np.bool_]


@cache
def _totals(hard: int, has_ace: bool) -> Ints:
    draws = draws_within(TWENTY_ONE - hard)
    by_points = np.array(
        [[flexible_total(total, ace) for ace in (has_ace, True)] for total in range(TWENTY_ONE + 1)]
    )
    totals: Ints = by_points[hard + draws.points, np.minimum(draws.cards[:, 0], 1)]
    return totals


class Strategy(NamedTuple):
    """A way to play that is already chosen, on only the hands that it can come to."""

    rows: Ints  # which those are, among all draws
    draws: Draws
    hits: Bools
    stays: Bools


class HandValues:
    """Arrays with one row for each of `draws`: row 0 is `hand` itself.

    Without a `strategy`, play is the best there is. With one, `unseen` may be a list of shoes,
    and every array then has the shoe as its first index.
    """

    def __init__(
        self,
        hand: Counts,
        unseen: Counts | list[Counts],
        upcard: int,
        dealer: AnyDealer,
        rules: Rules,
        strategy: Strategy | None = None,
    ) -> None:
        hard = sum_points(hand)
        self.draws = strategy.draws if strategy else draws_within(TWENTY_ONE - hard)
        totals = _totals(hard, hand[0] > 0)[strategy.rows if strategy else slice(None)]
        self.may_draw: Bools = totals < TWENTY_ONE
        shoes = np.array(unseen, dtype=np.float64)[..., None, :] - self.draws.cards
        sizes_if_possible = sum_rows(shoes)
        sizes = sum_rows(np.maximum(shoes, 0, out=shoes))
        possible = sizes == sizes_if_possible

        rows = np.nonzero(possible & strategy.stays if strategy else possible)
        chances = dealer.chances(shoes[rows].astype(np.intp))
        self._dealer_rows, self._dealer_chances = rows[-1], chances

        self.next_card: Floats = shoes / np.maximum(sizes, 1)[..., None]
        busts = self.draws.after == BUST
        self.no_blackjack: Floats = sum_rows(self.next_card)
        self.bust: Floats = np.vecdot(self.next_card, busts)
        self.is_played: Floats = self.no_blackjack  # the chance that the dealer's peek lets it be
        before_a_peek = self.no_blackjack.copy(), self.bust.copy()
        if upcard in COMPLETES_BLACKJACK:
            # Take off the chance that the hole card completes one, and the next card is as asked.
            kind = COMPLETES_BLACKJACK[upcard] - 1
            dangers, others = shoes[..., kind], np.maximum(sizes - 1, 1)
            draws_one = self.next_card[..., kind]
            self.no_blackjack -= (self.no_blackjack * dangers - draws_one) / others
            self.bust -= (self.bust * dangers - draws_one * busts[:, kind]) / others

        # One spare row, which BUST indexes: busts are counted apart, so it stays 0.
        stay = np.zeros((*shoes.shape[:-2], len(totals) + 1))
        stay[rows] = sum_rows(chances * PAYOFF[totals[rows[-1]]])
        self.stay: Floats = stay[..., :-1]
        self.double: Floats = 2 * self._after_one_card(stay, slice(None))

        self.hit: Floats = np.zeros_like(self.stay)
        self.hits: Bools = strategy.hits if strategy else self.may_draw.copy()
        played = stay.copy()
        for level in reversed(self.draws.levels):
            hit = self.hit[..., level] = self._after_one_card(played, level)
            if strategy is None:
                self.hits[level] &= hit > stay[level]
            np.copyto(played[..., level], hit, where=self.hits[level])
        self.played: Floats = played[..., :-1]

        if not rules.hole_card:
            self.is_played, self.bust = before_a_peek
            blackjack = self.is_played - self.no_blackjack
            for values, stakes in (
                (self.stay, 1),
                (self.hit, 1),
                (self.played, 1),
                (self.double, 2),
            ):
                values -= stakes * blackjack

    def dealer_bust_chance(self, row: int) -> float:
        """The dealer's chance to bust, if the hand is played, for one shoe and one of its hands."""
        chances = self._dealer_chances[np.searchsorted(self._dealer_rows, row)]
        return float(chances[-1] / self.is_played[row])

    def _after_one_card(self, values: Floats, rows: slice) -> Floats:
        after = values.take(self.draws.after[rows], axis=-1)
        drawn: Floats = np.vecdot(self.next_card[..., rows, :], after)
        return drawn - self.bust[..., rows]
