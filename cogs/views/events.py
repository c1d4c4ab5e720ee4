"""Events in words: what happened, and to whom."""

from blackjack.house.games.events import Event, Happening
from blackjack.house.games.snapshot import Snapshot
from cogs.views import words
from cogs.views.language import Language, message
from cogs.views.names import Names
from cogs.views.refusals import bet_problem_text

_TEXTS = {
    Happening.LEFT: message("{who} left."),
    Happening.LEFT_A_HAND: message("{who} left, and the hand still counts."),
    Happening.MOVED_AWAY: message("{who} left for another game."),
    Happening.MOVED_HERE: message("{who} gave up a seat at another table to play here."),
    Happening.REMOVED: message("{by} removed {who}."),
    Happening.TO_BE_REMOVED: message("{by} removed {who}, from the end of this round."),
    Happening.BOT_GAVE_WAY: message("{who} gave its seat to {by}."),
    Happening.NEW_HOST: message("{who} is now the host."),
    Happening.LOCKED: message("{by} locked the table."),
    Happening.UNLOCKED: message("{by} unlocked the table."),
    Happening.CLOSING: message("{by} made this round the last."),
    Happening.CLOSED: message("{by} closed the table."),
    Happening.CLOSED_WHEN_IDLE: message("Nobody played on."),
    Happening.TIMED_OUT: message("{who} ran out of time."),
    Happening.INSURANCE_TIMED_OUT: message("{who} ran out of time, so takes no insurance."),
    Happening.ONE_TURN_FROM_LOSING_SEAT: message("One more missed turn, and {who} loses the seat."),
    Happening.MISSED_TOO_MANY_TURNS: message(
        "{who} missed two turns in a row, and loses the seat."
    ),
    Happening.NOT_DEALT_IN: message("{who} was not dealt in."),
    Happening.ONE_DEAL_FROM_LOSING_SEAT: message(
        "One more deal without a bet, and {who} loses the seat."
    ),
    Happening.SAT_OUT_TOO_OFTEN: message(
        "{who} made no bet for too many deals, and lost the seat."
    ),
    Happening.BET_KEPT: message(
        "{who} typed a bet as the cards came, so {amount} is kept for the next round."
    ),
    Happening.PLAYED_FOR_FROM_NOW: message(
        "Until they bet again, {who} stakes the minimum and is played for."
    ),
    Happening.WITHDREW: message("{who} is out of the tournament."),
    Happening.STAGE_IS_OVER: message("The tournament has ended play here."),
    Happening.CHIPS_RESET: message("An admin has since reset everyone's chips."),
}


def event_text(event: Event, game: Snapshot, names: Names, language: Language) -> str:
    def name(reference: int) -> str:
        player = game.named.get(reference)
        return names.bold(player) if player else language.say("A player")

    values = {"who": name(event.who), "by": name(event.by), "amount": language.chips(event.amount)}
    why = bet_problem_text(event.problem, language) if event.problem else ""
    return words.sentences(language.say(_TEXTS[event.what], **values), why)
