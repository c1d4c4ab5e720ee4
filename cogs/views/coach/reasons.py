"""Why a move is best, in one line that a beginner can remember."""

from blackjack.engine.cards import TEN
from blackjack.engine.round import Move
from blackjack.odds.chart import label
from blackjack.odds.position import Advice, Position
from blackjack.odds.reasons import Reason, reason_for

from ..language import Language, message

_TEXTS = {
    Reason.INSURANCE_DOES_NOT_PAY: message(
        "The dealer has blackjack {ten} of the time here, and insurance needs more than a third "
        "to pay its way."
    ),
    Reason.INSURANCE_PAYS: message(
        "The dealer has blackjack {ten} of the time here, and at more than a third, insurance pays."
    ),
    Reason.PLAYING_ON_LOSES_OVER_HALF: message(
        "Playing on loses {loss} of the bet on average, and surrender only half."
    ),
    Reason.PLAYING_ON_BEATS_LOSING_HALF: message(
        "Playing on loses just {loss} of the bet on average, and surrender always loses half."
    ),
    Reason.THE_HAND_IS_AHEAD: message(
        "This hand wins more often than it loses, so do not give half the bet away."
    ),
    Reason.TWO_HANDS_DO_BETTER: message(
        "On a bet of 100, two hands that start from {card} average {split}, and one hand of "
        "{total} {unsplit}. The dealer busts {dealer} of the time."
    ),
    Reason.ONE_HAND_DOES_BETTER: message(
        "On a bet of 100, one hand of {total} averages {unsplit}, and two that start from {card} "
        "{split}. The dealer busts {dealer} of the time."
    ),
    Reason.ONE_CARD_LEAVES_YOU_AHEAD: message(
        "With one more card you win more often than you lose, so bet more. The dealer busts "
        "{dealer} of the time."
    ),
    Reason.ONE_CARD_LEAVES_YOU_BEHIND: message(
        "With just one more card you lose more often than you win, so do not bet more. The dealer "
        "busts {dealer} of the time."
    ),
    Reason.YOU_MAY_WANT_MORE_CARDS: message(
        "Doubling stops you at one card, and here the right to take more is worth more. The "
        "dealer busts {dealer} of the time."
    ),
    Reason.A_CARD_MAY_BUST_YOU: message(
        "Another card busts you {bust} of the time, and the dealer busts {dealer}."
    ),
    Reason.THE_TOTAL_IS_GOOD: message(
        "This total wins {stay} of the time, counting a tie as half, and a card tends to make it "
        "worse."
    ),
    Reason.A_CARD_IS_SAFE: message(
        "No card can bust you, and staying wins just {stay} of the time, counting a tie as half."
    ),
    Reason.STAYING_NEEDS_A_DEALER_BUST: message(
        "Staying wins only if the dealer busts, which happens {dealer} of the time."
    ),
    Reason.STAYING_MOSTLY_LOSES: message(
        "Staying wins just {stay} of the time, counting a tie as half, so a card is worth the risk."
    ),
}


def reason_text(
    position: Position, advice: Advice, language: Language, instead_of: Move | None = None
) -> str:
    percent, values = language.percent, advice.values

    def best_but(move: Move) -> float:
        return max((value for other, value in values.items() if other is not move), default=0)

    return language.say(
        _TEXTS[reason_for(position, advice, instead_of)],
        total=position.total,
        loss=percent(-best_but(Move.SURRENDER)),
        split=language.number(100 * values.get(Move.SPLIT, 0), 1, signed=True),
        unsplit=language.number(100 * best_but(Move.SPLIT), 1, signed=True),
        card=label(position.hand.index(max(position.hand)) + 1),
        ten=percent(position.unseen[TEN - 1] / sum(position.unseen)),
        bust=percent(advice.bust_chance),
        dealer=percent(advice.dealer_bust_chance),
        stay=win_chance(advice.values.get(Move.STAY, 0), language),
    )


def win_chance(value: float, language: Language) -> str:
    """The chance to win, from a move's gain when a win is 1. A tie counts as half a win."""
    return language.percent((value + 1) / 2)
