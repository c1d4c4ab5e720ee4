"""Exact odds for solo. It has one rule set and one deck, so all of it fits in a cache."""

from functools import cache

import numpy as np

from blackjack.engine.cards import TWENTY_ONE, fixed_value
from blackjack.engine.round import Move
from blackjack.engine.solo import outcome_at_once
from blackjack.odds.dealer import PAYOFF, Floats, bust_chance, solo_dealer
from blackjack.odds.draws import draws_within
from blackjack.odds.position import ONE_DECK, POINTS, Advice, Counts, count_points, with_card


def advise_solo(hand: Counts, total: int) -> Advice:
    bust = sum(chance for chance, _, after in _next_cards(hand, total) if after > TWENTY_ONE)
    values = {Move.STAY: _stay(hand, total), Move.HIT: _hit(hand, total)}
    return Advice(values, bust, dealer_bust_chance=bust_chance(_dealer_chances(hand)))


def solo_value() -> float:
    """The expected result of a game played perfectly."""
    return _hit(count_points([]), 0)


def _stay(hand: Counts, total: int) -> float:
    return float(_dealer_chances(hand) @ PAYOFF[total])


def _hit(hand: Counts, total: int) -> float:
    value = 0.0
    for chance, more, after in _next_cards(hand, total):
        ended = outcome_at_once(after)
        value += chance * (ended.sign if ended else _best(more, after))
    return value


@cache
def _best(hand: Counts, total: int) -> float:
    return max(_stay(hand, total), _hit(hand, total))


def _next_cards(hand: Counts, total: int) -> list[tuple[float, Counts, int]]:
    """Each next card's chance, with the hand and the total that it makes."""
    size = sum(ONE_DECK) - sum(hand)
    return [
        ((each - held) / size, with_card(hand, points), total + fixed_value(points, total))
        for points, each, held in zip(POINTS, ONE_DECK, hand, strict=True)
        if held < each
    ]


def _dealer_chances(hand: Counts) -> Floats:
    rows, chances = _against_every_hand()
    return chances[rows[hand], :]


@cache
def _against_every_hand() -> tuple[dict[Counts, int], Floats]:
    """A row for each hand, and in it the chances of the dealer's totals."""
    hands = draws_within(TWENTY_ONE - 1).cards
    hands = hands[(hands <= ONE_DECK).all(axis=1)]
    chances = solo_dealer().chances(np.array(ONE_DECK) - hands)
    return {tuple(hand): row for row, hand in enumerate(hands.tolist())}, chances
