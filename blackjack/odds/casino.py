"""Advice on one casino decision."""

from operator import add

from blackjack.engine.cards import TEN
from blackjack.engine.round import Move
from blackjack.engine.view import INSURANCE_PAYS
from blackjack.odds.dealer import RememberingDealer, casino_dealer
from blackjack.odds.hands import HandValues
from blackjack.odds.position import ONE_DECK, Advice, Counts, Position, sum_points
from blackjack.odds.splits import split_value

SURRENDER_VALUE = -0.5

# One hand and the dealer cannot draw this much between them, so such a shoe will not run out.
_ENOUGH_POINTS = 60


def advise_insurance(unseen: Counts, moves: tuple[Move, ...]) -> Advice:
    blackjack = unseen[TEN - 1] / sum(unseen)
    values = {Move.DECLINE: 0.0, Move.INSURE: (INSURANCE_PAYS * blackjack - (1 - blackjack)) / 2}
    return Advice({move: values[move] for move in values if move in moves}, 0.0)


def advise_casino(position: Position) -> Advice:
    rules, unseen = position.rules, position.unseen
    assert rules is not None
    if Move.INSURE in position.moves or Move.DECLINE in position.moves:
        return advise_insurance(unseen, position.moves)

    while min(unseen) < 0 or sum_points(unseen) < _ENOUGH_POINTS:
        unseen = tuple(map(add, unseen, (count * rules.decks for count in ONE_DECK)))
    dealer = casino_dealer(position.upcard, rules.hit_soft_17)
    hand = HandValues(position.hand, unseen, position.upcard, dealer, rules)
    is_played = float(hand.is_played[0])
    joint = {
        Move.STAY: float(hand.stay[0]),
        Move.HIT: float(hand.hit[0]),
        Move.DOUBLE: float(hand.double[0]),
    }
    if Move.SPLIT in position.moves:
        pair = position.hand.index(2) + 1
        other_hands = position.hands_at_seat - 1
        joint[Move.SPLIT] = split_value(
            pair, unseen, position.upcard, RememberingDealer(dealer), rules, other_hands
        )
    values = {move: value / is_played for move, value in joint.items()}
    values[Move.SURRENDER] = SURRENDER_VALUE
    return Advice(
        {move: value for move, value in values.items() if move in position.moves},
        float(hand.bust[0]) / is_played,
        exact=unseen == position.unseen,
        dealer_bust_chance=hand.dealer_bust_chance(0),
    )
