"""Events in words: what happened, and to whom."""

from blackjack.house.tables.events import Event, EventKind
from blackjack.house.tables.snapshot import TableSnapshot

from .. import words
from ..chips.refusals import bet_problem_text
from ..language import Language, message
from ..names import Names

EVENT_TEXTS: dict[str, str] = {
    EventKind.LEFT: message("{who} left."),
    EventKind.LEFT_A_HAND: message("{who} left, and the hand still counts."),
    EventKind.MOVED_AWAY: message("{who} left for another game."),
    EventKind.MOVED_HERE: message("{who} gave up a seat at another table to play here."),
    EventKind.REMOVED: message("{by} removed {who}."),
    EventKind.BOT_GAVE_WAY: message("{who} gave its seat to {by}."),
    EventKind.NEW_HOST: message("{who} is now the host."),
    EventKind.LOCKED: message("{by} locked the table."),
    EventKind.UNLOCKED: message("{by} unlocked the table."),
    EventKind.CLOSING: message("{by} made this round the last."),
    EventKind.CLOSED: message("{by} closed the table."),
    EventKind.CLOSED_WHEN_IDLE: message("Nobody continued."),
    EventKind.TIMED_OUT: message("{who} ran out of time."),
    EventKind.INSURANCE_TIMED_OUT: message("{who} ran out of time, so takes no insurance."),
    EventKind.ONE_TURN_FROM_LOSING_SEAT: message("One more missed turn, and {who} loses the seat."),
    EventKind.MISSED_TOO_MANY_TURNS: message(
        "{who} missed two turns in a row, and loses the seat."
    ),
    EventKind.NOT_DEALT_IN: message("{who} was not dealt in."),
    EventKind.ONE_DEAL_FROM_LOSING_SEAT: message(
        "One more deal without a bet, and {who} loses the seat."
    ),
    EventKind.SAT_OUT_TOO_OFTEN: message("{who} did not bet for a while, and lost the seat."),
    EventKind.BET_KEPT: message(
        "{who} bet too late for this round, so {amount} is kept for the next round."
    ),
    EventKind.PLAYED_FOR_FROM_NOW: message(
        "The bot plays for {who}, at the minimum bet, until they bet again."
    ),
    EventKind.CHIPS_RESET: message("An admin put everyone back on the starting chips."),
}


def event_text(
    text: str, event: Event, table: TableSnapshot, names: Names, language: Language
) -> str:
    """Fill in the `text` of an event's kind."""

    def name(reference: int) -> str:
        player = table.named.get(reference)
        return names.bold(player) if player else language.say("A player")

    values = {"who": name(event.who), "by": name(event.by), "amount": language.chips(event.amount)}
    why = bet_problem_text(event.problem, language) if event.problem else ""
    return words.sentences(language.say(text, **values), why)
