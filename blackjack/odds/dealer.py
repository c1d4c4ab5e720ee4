"""The chances of the dealer's final totals, for many shoes at once.

The chance of a run of cards depends only on which cards are in it. So the multisets on which
the dealer stops are listed once, each with its number of legal orders, and for any shoe an
outcome's chance is a weighted sum of products of falling factorials.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from blackjack.engine.cards import ACE, TWENTY_ONE, fixed_value, flexible_total
from blackjack.engine.round import DEALER_STAYS_AT, showdown
from blackjack.engine.rules import dealer_draws
from blackjack.odds.position import POINTS

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

FINAL_TOTALS = range(DEALER_STAYS_AT, TWENTY_ONE + 2)  # 22 stands for every bust

# PAYOFF[total, final]: what staying on `total` wins against each of FINAL_TOTALS.
PAYOFF = np.array(
    [[showdown(total, final).sign for final in FINAL_TOTALS] for total in range(TWENTY_ONE + 1)],
    dtype=np.float64,
)

_NUMBERS_AT_ONCE = 40_000  # keeps the working arrays in the CPU's cache

# Cards as one number, with a digit for each kind. Shoes that differ by fewer than
# 64 cards of each kind get different numbers.
_BASE = 64
PLACE_VALUES = _BASE ** np.arange(len(POINTS))

_ONES = np.ones(len(POINTS))

# A dealer's hand: its total with aces at their lowest, and whether an ace may still count 11.
_State = tuple[int, bool]

# For the cards drawn, as one number, and a final total: the number of orders that end there.
_Endings = dict[tuple[int, int], int]


def sum_rows(table: Floats) -> Floats:
    """`sum(axis=-1)`, several times as fast on rows this short."""
    return table @ _ONES[: table.shape[-1]]


class _Ways:
    """The ways to draw each of many multisets, in one given order, from each of many shoes.

    Those of a multiset are those of its low cards times those of its high ones. Many multisets
    share a half, so each distinct half is worked out once, in the same way.
    """

    def __init__(self, drawn: Ints, kinds: range) -> None:
        self._kind = kinds[0]
        self._halves: list[tuple[_Ways, Ints]] = []
        if len(kinds) == 1:
            self._counts = drawn[:, self._kind]
            return
        low_kinds = max(len(kinds) // 3, 1)  # the dealer draws more of those
        for half in (kinds[:low_kinds], kinds[low_kinds:]):
            keys = drawn[:, half] @ PLACE_VALUES[half]
            _, firsts, rows = np.unique(keys, return_index=True, return_inverse=True)
            self._halves.append((_Ways(drawn[firsts], half), rows))

    def of(self, falling: Floats) -> Floats:
        """[multiset, shoe], from `_falling_factorials` as [cards drawn, kind, shoe]."""
        if not self._halves:
            return falling[:, self._kind].take(self._counts, axis=0)
        (low, low_rows), (high, high_rows) = self._halves
        ways = low.of(falling).take(low_rows, axis=0)
        ways *= high.of(falling).take(high_rows, axis=0)
        return ways


def _falling_factorials(counts: Ints, most: int) -> Floats:
    """[n]: the ways to draw n cards in order, from each of `counts`."""
    ways = counts - np.arange(-1.0, most)[:, None, None]
    ways[0] = 1
    for before, after in pairwise(ways):
        after *= before
    return ways


class Dealer:
    """Every way in which one dealer's hand can end. Busts are what the others leave."""

    def __init__(self, endings: _Endings) -> None:
        cards, totals, orders = np.array([(*ending, n) for ending, n in endings.items()]).T
        drawn = cards[:, None] // PLACE_VALUES % _BASE
        by_size = np.argsort(drawn.sum(axis=1), kind="stable")
        drawn, totals, orders = drawn[by_size], totals[by_size], orders[by_size]
        sizes = drawn.sum(axis=1)
        self._ways = _Ways(drawn, range(len(POINTS)))
        self._longest = int(sizes[-1])
        self._shoes_at_once = _NUMBERS_AT_ONCE // len(drawn)
        bounds = np.searchsorted(sizes, range(self._longest + 2))
        self._of_size = [slice(*pair) for pair in pairwise(bounds)]
        is_blackjack = (totals == TWENTY_ONE) & (sizes == 1)
        # Blackjacks borrow the busts' row.
        self._orders = np.zeros((len(FINAL_TOTALS), len(drawn)))
        self._orders[totals - DEALER_STAYS_AT + is_blackjack, np.arange(len(drawn))] = orders

    def chances(self, shoes: Ints) -> Floats:
        """For each row of counts, the chance of each of FINAL_TOTALS. No shoe may run out."""
        chances = np.empty((len(shoes), len(FINAL_TOTALS)))
        for start in range(0, len(shoes), self._shoes_at_once):
            rows = slice(start, start + self._shoes_at_once)
            counts = np.vstack((shoes[rows].T, shoes[rows].sum(axis=1)))
            falling = _falling_factorials(counts, self._longest)
            ways = self._ways.of(falling)
            by_size = np.array([self._orders[:, runs] @ ways[runs] for runs in self._of_size])
            all_runs = np.maximum(falling[:, -1], 1)  # a run longer than the shoe has no ways
            chances[rows] = np.einsum("nts,ns->st", by_size, 1 / all_runs)
        # The last column has held the blackjacks, and becomes the busts.
        chances[:, -1] = np.maximum(1 - sum_rows(chances), 0)
        return chances


class RememberingDealer:
    """A dealer that works each shoe out once. Half the shoes in an analysis are repeats."""

    def __init__(self, dealer: Dealer) -> None:
        self._dealer = dealer
        self._keys = np.array([np.iinfo(np.intp).max])  # sorted, and past every shoe's
        self._rows = np.array([0])
        self._known = np.empty((0, len(FINAL_TOTALS)))

    def chances(self, shoes: Ints) -> Floats:
        keys, firsts, repeats = np.unique(
            shoes @ PLACE_VALUES, return_index=True, return_inverse=True
        )
        places = np.searchsorted(self._keys, keys)
        rows, new = self._rows[places], np.flatnonzero(self._keys[places] != keys)
        if len(new):
            rows[new] = len(self._known) + np.arange(len(new))
            self._keys = np.insert(self._keys, places[new], keys[new])
            self._rows = np.insert(self._rows, places[new], rows[new])
            self._known = np.vstack((self._known, self._dealer.chances(shoes[firsts[new]])))
        return self._known.take(rows[repeats], axis=0)


AnyDealer = Dealer | RememberingDealer


def bust_chance(chances: Floats) -> float:
    """The dealer's chance to bust, from one row of `chances`, given no blackjack."""
    return float(chances[-1] / chances.sum())


@cache
def casino_dealer(upcard: int, hit_soft_17: bool) -> Dealer:
    """A casino's dealer.

    Blackjacks are left out, so the chances sum to that of there being none.
    """

    def add(state: _State, points: int) -> _State:
        return state[0] + points, state[1] or points == ACE

    def draws(state: _State) -> bool:
        total = flexible_total(*state)
        return dealer_draws(total, total != state[0], hit_soft_17)

    return Dealer(_endings((upcard, upcard == ACE), add, draws))


@cache
def solo_dealer() -> Dealer:
    def add(state: _State, points: int) -> _State:
        return state[0] + fixed_value(points, state[0]), False

    return Dealer(_endings((0, False), add, lambda state: state[0] < DEALER_STAYS_AT))


def _endings(
    start: _State, add: Callable[[_State, int], _State], draws: Callable[[_State], bool]
) -> _Endings:
    @cache
    def next_cards(state: _State) -> list[tuple[int, _State, int | None]]:
        """Each card that does not bust, with the hand that it makes, and its total if final."""
        hands = zip(PLACE_VALUES.tolist(), (add(state, points) for points in POINTS), strict=True)
        return [
            (card, hand, None if draws(hand) else flexible_total(*hand))
            for card, hand in hands
            if flexible_total(*hand) <= TWENTY_ONE
        ]

    endings: _Endings = defaultdict(int)
    drawing = {(0, start): 1}
    while drawing:
        previous, drawing = drawing, defaultdict(int)
        for (cards, state), orders in previous.items():
            for card, hand, total in next_cards(state):
                if total is None:
                    drawing[cards + card, hand] += orders
                else:
                    endings[cards + card, total] += orders
    return endings
