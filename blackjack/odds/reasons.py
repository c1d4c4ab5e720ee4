"""Why the best move beats another: one claim, chosen so that the odds of that hand make it true."""

from enum import Enum, auto

from blackjack.engine.round import DEALER_STAYS_AT, Move
from blackjack.odds.position import (
    NEAR_TIE,
    Advice,
    Position,
    blackjack_to_come,
)


class Reason(Enum):
    THE_ONLY_MOVE = auto()
    ALMOST_EQUAL = auto()
    A_BLACKJACK_TAKES_BOTH_BETS = auto()
    INSURANCE_DOES_NOT_PAY = auto()
    INSURANCE_PAYS = auto()
    PLAYING_ON_LOSES_OVER_HALF = auto()
    PLAYING_ON_BEATS_LOSING_HALF = auto()
    THE_HAND_IS_AHEAD = auto()
    TWO_HANDS_DO_BETTER = auto()
    ONE_HAND_DOES_BETTER = auto()
    ONE_CARD_LEAVES_YOU_AHEAD = auto()
    ONE_CARD_LEAVES_YOU_BEHIND = auto()
    YOU_MAY_WANT_MORE_CARDS = auto()
    A_CARD_MAY_BUST_YOU = auto()
    THE_TOTAL_IS_GOOD = auto()
    A_CARD_IS_SAFE = auto()
    STAYING_NEEDS_A_DEALER_BUST = auto()
    STAYING_MOSTLY_LOSES = auto()


_BY_BEST = {
    Move.DECLINE: Reason.INSURANCE_DOES_NOT_PAY,
    Move.INSURE: Reason.INSURANCE_PAYS,
    Move.SURRENDER: Reason.PLAYING_ON_LOSES_OVER_HALF,
    Move.SPLIT: Reason.TWO_HANDS_DO_BETTER,
    Move.DOUBLE: Reason.ONE_CARD_LEAVES_YOU_AHEAD,
}


def rival_of(advice: Advice) -> Move:
    """The move that a member would weigh against the best: the chart's, or else the next best."""
    by_the_chart = advice.by_the_chart or advice.best
    return advice.runner_up if by_the_chart is advice.best else by_the_chart


def reason_for(position: Position, advice: Advice, rival: Move) -> Reason:
    """Why the best move beats `rival`."""
    best = advice.best
    if advice.loss(rival) < NEAR_TIE:
        return Reason.THE_ONLY_MOVE if rival is best else Reason.ALMOST_EQUAL
    if rival in (Move.DOUBLE, Move.SPLIT) and advice.loss(rival) < blackjack_to_come(position):
        return Reason.A_BLACKJACK_TAKES_BOTH_BETS
    if best in _BY_BEST:
        return _BY_BEST[best]
    if rival is Move.SURRENDER:
        is_ahead = advice.values[best] > 0
        return Reason.THE_HAND_IS_AHEAD if is_ahead else Reason.PLAYING_ON_BEATS_LOSING_HALF
    return (
        Reason.ONE_HAND_DOES_BETTER
        if rival is Move.SPLIT
        else _about_a_card(position, advice, rival)
    )


def _about_a_card(position: Position, advice: Advice, rival: Move) -> Reason:
    if advice.best is Move.STAY:
        return Reason.A_CARD_MAY_BUST_YOU if advice.bust_chance else Reason.THE_TOTAL_IS_GOOD
    if rival is Move.DOUBLE:
        is_behind = advice.values[Move.DOUBLE] < 0
        return Reason.ONE_CARD_LEAVES_YOU_BEHIND if is_behind else Reason.YOU_MAY_WANT_MORE_CARDS
    if not advice.bust_chance:
        return Reason.A_CARD_IS_SAFE
    if position.total < DEALER_STAYS_AT:
        return Reason.STAYING_NEEDS_A_DEALER_BUST
    return Reason.STAYING_MOSTLY_LOSES
