"""The chances of the dealer's final totals, for many shoes at once.

The chance of a run of cards depends only on which cards are in it. So the multisets on which
the dealer stops are listed once, each with its number of legal orders, and for any shoe an
outcome's chance is a weighted sum of products of falling factorials: in log space, a matrix
product.
"""

from collections import Counter
from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from blackjack.engine.cards import ACE, TWENTY_ONE, fixed_value, flexible_total
from blackjack.engine.round import DEALER_STAYS_AT, showdown
from blackjack.engine.rules import dealer_draws
from blackjack.odds.position import POINTS, Counts, with_card

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

FINAL_TOTALS = range(DEALER_STAYS_AT, TWENTY_ONE + 2)  # 22 stands for every bust

# PAYOFF[total, final]: what staying on `total` wins against each of FINAL_TOTALS.
PAYOFF = np.array(
    [[showdown(total, final).sign for final in FINAL_TOTALS] for total in range(TWENTY_ONE + 1)],
    dtype=np.float64,
)

_LOG_OF_ZERO = -200.0  # small enough to vanish, and finite so that 0 times it is 0
_SHOES_AT_ONCE = 96  # keeps the working matrix in the CPU's cache

# A dealer's hand: its total with aces at their lowest, and whether an ace may still count 11.
_State = tuple[int, bool]


class Dealer:
    """Every way in which one dealer's hand can end."""

    def __init__(self, endings: Counter[tuple[Counts, int]]) -> None:
        drawn = np.array([cards for cards, _ in endings])
        sizes = drawn.sum(axis=1)
        # One factor for each "nth card of this worth", and one for each "nth card of the run".
        factors = [(kind, n) for kind, most in enumerate(drawn.max(axis=0)) for n in range(most)]
        self._kinds, self._nth_of_kind = np.array(factors).T
        self._nth_of_run = np.arange(sizes.max())
        self._uses = np.vstack(
            (
                drawn.T[self._kinds] > self._nth_of_kind[:, None],
                -1 * (sizes > self._nth_of_run[:, None]),
            )
        ).astype(np.int8)  # as floats, all the dealers together would take 9 MB
        self._orders = np.zeros((len(endings), len(FINAL_TOTALS)))
        for row, ((_, total), orders) in enumerate(endings.items()):
            self._orders[row, min(total, FINAL_TOTALS[-1]) - DEALER_STAYS_AT] = orders

    def chances(self, shoes: Ints) -> Floats:
        """For each row of counts, the chance of each of FINAL_TOTALS."""
        of_kind = shoes[:, self._kinds] - self._nth_of_kind
        of_shoe = shoes.sum(axis=1, keepdims=True) - self._nth_of_run
        logs = np.log(np.maximum(np.hstack((of_kind, of_shoe)), 1))
        logs[:, : len(self._kinds)][of_kind < 1] = _LOG_OF_ZERO
        uses = self._uses.astype(np.float64)
        chances = np.empty((len(shoes), len(FINAL_TOTALS)))
        for start in range(0, len(shoes), _SHOES_AT_ONCE):
            rows = slice(start, start + _SHOES_AT_ONCE)
            runs = logs[rows] @ uses
            # exp is many times slower where it underflows.
            np.exp(np.maximum(runs, _LOG_OF_ZERO, out=runs), out=runs)
            chances[rows] = runs @ self._orders
        return chances


class RememberingDealer:
    """A dealer that works each shoe out once. Half the shoes in an analysis are repeats."""

    def __init__(self, dealer: Dealer) -> None:
        self._dealer = dealer
        self._rows: dict[bytes, int] = {}
        self._known = np.empty((0, len(FINAL_TOTALS)))

    def chances(self, shoes: Ints) -> Floats:
        keys = [shoe.tobytes() for shoe in shoes]
        new = {key: row for row, key in enumerate(keys) if key not in self._rows}
        self._rows |= {key: row for row, key in enumerate(new, len(self._known))}
        self._known = np.vstack((self._known, self._dealer.chances(shoes[list(new.values())])))
        return self._known[[self._rows[key] for key in keys]]


AnyDealer = Dealer | RememberingDealer


def bust_chance(dealer: Dealer, shoe: Counts) -> float:
    """Given that the dealer has no blackjack, where that ends the round at once."""
    (chances,) = dealer.chances(np.array([shoe]))
    return float(chances[-1] / chances.sum())


@cache
def casino_dealer(upcard: int, hit_soft_17: bool) -> Dealer:
    """Blackjacks are left out, so the chances sum to that of there being none."""

    def add(state: _State, points: int) -> _State:
        return state[0] + points, state[1] or points == ACE

    def draws(state: _State) -> bool:
        total = flexible_total(*state)
        return dealer_draws(total, total != state[0], hit_soft_17)

    endings = _endings((upcard, upcard == ACE), add, draws)
    for cards, total in list(endings):
        if total == TWENTY_ONE and sum(cards) == 1:
            del endings[cards, total]
    return Dealer(endings)


@cache
def solo_dealer() -> Dealer:
    def add(state: _State, points: int) -> _State:
        return state[0] + fixed_value(points, state[0]), False

    return Dealer(_endings((0, False), add, lambda state: state[0] < DEALER_STAYS_AT))


def _endings(
    start: _State, add: Callable[[_State, int], _State], draws: Callable[[_State], bool]
) -> Counter[tuple[Counts, int]]:
    """For each set of drawn cards and final total, the number of orders that end there."""
    endings: Counter[tuple[Counts, int]] = Counter()
    drawing = Counter({((0,) * len(POINTS), start): 1})
    while drawing:
        previous, drawing = drawing, Counter()
        for (cards, state), orders in previous.items():
            for points in POINTS:
                more = with_card(cards, points)
                after = add(state, points)
                if draws(after):
                    drawing[more, after] += orders
                else:
                    endings[more, min(flexible_total(*after), FINAL_TOTALS[-1])] += orders
    return endings
