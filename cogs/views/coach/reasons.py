"""Why a move beats another, in one line that a beginner can remember. Each names that other."""

from blackjack.engine.cards import TEN
from blackjack.engine.round import Move
from blackjack.odds.chart import label
from blackjack.odds.position import Advice, Position
from blackjack.odds.reasons import Reason, reason_for

from .. import words
from ..language import Language, message

_TEXTS = {
    Reason.THE_ONLY_MOVE: message("It is the only move that you have the chips for."),
    Reason.A_BLACKJACK_TAKES_BOTH_BETS: message(
        "The dealer can still get blackjack. After {rival}, that would take both bets."
    ),
    Reason.ALMOST_EQUAL: message("{best} and {rival} are almost equal here."),
    Reason.INSURANCE_DOES_NOT_PAY: message(
        "Insurance wins {ten} of the time. To be worth it, it must win more than 1 in 3."
    ),
    Reason.INSURANCE_PAYS: message(
        "Insurance wins {ten} of the time. Above 1 in 3, it beats No insurance."
    ),
    Reason.PLAYING_ON_LOSES_OVER_HALF: message(
        "{rival} loses {rival_loss} of your bet on average. Surrender loses only half."
    ),
    Reason.PLAYING_ON_BEATS_LOSING_HALF: message(
        "Every move loses here, but {best} loses {best_loss} of your bet and Surrender half."
    ),
    Reason.THE_HAND_IS_AHEAD: message("{best} wins on average. Surrender loses half your bet."),
    Reason.TWO_HANDS_DO_BETTER: message(
        "Two hands that start with {card} do better than {rival} on {total}."
    ),
    Reason.ONE_HAND_DOES_BETTER: message(
        "{best} on {total} does better than a Split into two hands that start with {card}."
    ),
    Reason.ONE_CARD_LEAVES_YOU_AHEAD: message(
        "With one more card you win more often than you lose, so Double beats {rival}."
    ),
    Reason.ONE_CARD_LEAVES_YOU_BEHIND: message(
        "With only one more card you lose more often than you win, so do not Double."
    ),
    Reason.YOU_MAY_WANT_MORE_CARDS: message("Double gives you only one card. You may need more."),
    Reason.A_CARD_MAY_BUST_YOU: message(
        "{rival} busts you {bust} of the time. That is too much risk here."
    ),
    Reason.THE_TOTAL_IS_GOOD: message("{total} is a good total. {rival} often makes it worse."),
    Reason.A_CARD_IS_SAFE: message(
        "One card cannot bust you, and it does better than Stay on {total}."
    ),
    Reason.STAYING_NEEDS_A_DEALER_BUST: message(
        "Stay wins only if the dealer busts. That happens {dealer} of the time."
    ),
    Reason.STAYING_MOSTLY_LOSES: message("Stay usually loses here, so a card is worth the risk."),
}


def reason_text(position: Position, advice: Advice, rival: Move, language: Language) -> str:
    def percent(share: float) -> str:
        return language.percent(share, 0)

    said = language.say(
        _TEXTS[reason_for(position, advice, rival)],
        best=words.move(advice.best, language),
        rival=words.move(rival, language),
        total=position.total,
        best_loss=percent(-advice.values[advice.best]),
        rival_loss=percent(-advice.values[rival]),
        card=label(position.hand.index(max(position.hand)) + 1),
        ten=percent(position.unseen[TEN - 1] / sum(position.unseen)),
        bust=percent(advice.bust_chance),
        dealer=percent(advice.dealer_bust_chance),
    )
    if rival is advice.best or rival is not advice.by_the_chart:
        return said
    usual = language.say("The chart says {move}.", move=words.move(rival, language))
    return words.sentences(said, usual)
