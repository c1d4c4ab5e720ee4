"""Why the best move beats another: one claim, chosen so that the odds of that hand make it true."""

from enum import Enum, auto

from blackjack.engine.round import DEALER_STAYS_AT, Move
from blackjack.odds.position import Advice, Position


class Reason(Enum):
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


def reason_for(position: Position, advice: Advice, instead_of: Move | None = None) -> Reason:
    """Why the best move is best.

    Without `instead_of`, a hit is explained against a stay, and a stay against a hit.
    """
    best = advice.best
    if best in _BY_BEST:
        return _BY_BEST[best]
    if instead_of is Move.SURRENDER:
        is_ahead = advice.values[best] > 0
        return Reason.THE_HAND_IS_AHEAD if is_ahead else Reason.PLAYING_ON_BEATS_LOSING_HALF
    if instead_of is Move.SPLIT:
        return Reason.ONE_HAND_DOES_BETTER
    if best is Move.STAY:
        return Reason.A_CARD_MAY_BUST_YOU if advice.bust_chance else Reason.THE_TOTAL_IS_GOOD
    if instead_of is Move.DOUBLE:
        is_behind = advice.values[Move.DOUBLE] < 0
        return Reason.ONE_CARD_LEAVES_YOU_BEHIND if is_behind else Reason.YOU_MAY_WANT_MORE_CARDS
    if not advice.bust_chance:
        return Reason.A_CARD_IS_SAFE
    if position.total < DEALER_STAYS_AT:
        return Reason.STAYING_NEEDS_A_DEALER_BUST
    return Reason.STAYING_MOSTLY_LOSES
