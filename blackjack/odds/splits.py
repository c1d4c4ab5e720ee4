"""The value of a split, with resplits, by the convention known as CDZ-.

That is: always resplit, and play each hand as the same cards would best be played unsplit.
With the strategy fixed, the order in which cards are dealt does not matter, so every hand's
second card can be thought of as dealt first. Each way for those cards to fall is then a sum of
single hands, played with more of the pair's rank removed.
"""

from collections import Counter
from functools import cache
from math import comb, prod

import numpy as np

from blackjack.engine.cards import ACE, TWENTY_ONE, flexible_total
from blackjack.engine.rules import Rules
from blackjack.odds.dealer import AnyDealer
from blackjack.odds.draws import BUST, Draws, draws_within
from blackjack.odds.hands import Bools, HandValues, Strategy
from blackjack.odds.position import POINTS, Counts, count_points, with_card


def split_value(
    pair: int, unseen: Counts, upcard: int, dealer: AnyDealer, rules: Rules, other_hands: int = 0
) -> float:
    """The value of all the resulting hands, as `HandValues` counts it."""
    most_hands = rules.most_hands(of_aces=pair == ACE) - other_hands
    hand = count_points([pair])
    draws = draws_within(TWENTY_ONE - pair)
    two_cards = draws.after[0]
    hits = np.zeros(len(draws.points), dtype=np.bool_)
    doubles = np.zeros(len(two_cards), dtype=np.bool_)
    if pair != ACE:
        unsplit = HandValues(hand, with_card(unseen, pair), upcard, dealer, rules)
        hits = unsplit.hits
        if rules.double_after_split:
            doubles = (unsplit.double > unsplit.played)[two_cards] & _may_double(pair, rules)
    strategy = _strategy(draws, hits, doubles)
    two_cards = strategy.draws.after[0]

    weights = {n: each for n, each in _weights(most_hands).items() if n <= unseen[pair - 1]}
    shoes = [with_card(unseen, pair, -removed) for removed in weights]
    one = HandValues(hand, shoes, upcard, dealer, rules, strategy)
    by_cards = one.next_card[:, 0] * np.where(
        doubles, one.double[:, two_cards], one.played[:, two_cards]
    )
    value = 0.0
    for (removed, (any_card, other_card)), by_card in zip(weights.items(), by_cards, strict=True):
        chance = prod((unseen[pair - 1] - n) / (sum(unseen) - n) for n in range(removed))
        value += chance * ((any_card + other_card) * by_card.sum() - other_card * by_card[pair - 1])
    return float(value)


def _may_double(pair: int, rules: Rules) -> Bools:
    """For each second card, whether a split hand may double."""
    totals = ((flexible_total(pair + card, card == ACE), pair + card) for card in POINTS)
    return np.array([rules.may_double(total, is_soft=total != hard) for total, hard in totals])


def _strategy(draws: Draws, hits: Bools, doubles: Bools) -> Strategy:
    """The play of one split hand.

    Few hands can be reached, and only those on which it stops need the dealer's odds.
    """
    two_cards = draws.after[0]
    reached = np.zeros(len(hits) + 1, dtype=np.bool_)  # with a spare row, which BUST indexes
    reached[two_cards[~doubles]] = True
    for level in draws.levels[1:]:
        reached[draws.after[level][reached[level] & hits[level]]] = True
    stays = reached[:-1] & ~hits
    doubled = draws.after[two_cards[doubles]]
    stays[doubled[doubled != BUST]] = True
    reached[0] = reached[two_cards] = True
    rows = np.flatnonzero(reached[:-1] | stays)
    return Strategy(rows, draws.only(rows), hits[rows], stays[rows])


@cache
def _weights(most_hands: int) -> dict[int, tuple[int, int]]:
    """By pair cards removed: the weight of a hand with any second card, and with another rank.

    Knowing that a card is *not* of the pair's rank is written as "any card" minus "that rank",
    which is where the alternating binomial sums come from.
    """
    any_card: Counter[int] = Counter()
    other_card: Counter[int] = Counter()

    def spread(weights: Counter[int], hands: int, resplits: int, others: int) -> None:
        for n in range(others + 1):
            weights[resplits + n] += hands * (-1) ** n * comb(others, n)

    def deal(resplits: int, others: int) -> None:
        hands = 2 + resplits
        if others < hands < most_hands:
            deal(resplits + 1, others)
            deal(resplits, others + 1)
            return
        spread(other_card, others, resplits, others - 1)
        if others < hands:
            spread(any_card, hands - others, resplits, others)

    deal(0, 0)
    return {n: (any_card[n], other_card[n]) for n in sorted({*any_card, *other_card})}
