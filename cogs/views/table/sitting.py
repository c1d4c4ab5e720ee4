"""The line that tells how a sitting has gone so far."""

from blackjack.house.tables.players import Seat
from blackjack.house.tables.snapshot import TableSnapshot

from .. import words
from ..language import Language
from ..names import Names
from .names import SHORT_NAME

_WORTH_TELLING = 2  # rounds, or wins in a row


def sitting_text(table: TableSnapshot, names: Names, language: Language) -> str:
    seats = [seat for seat in table.seats if seat.rounds]
    rounds = max((seat.rounds for seat in seats), default=0)
    if rounds < _WORTH_TELLING or table.phase.in_play:
        return ""

    def of_one_among_others(seat: Seat) -> str:
        return words.unbroken(f"{names.bold(seat, SHORT_NAME)} {_result(seat, table, language)}")

    if table.is_lone:
        results = words.dotted(_result(seats[0], table, language), _run(seats[0], language))
    else:
        results = words.dotted(*map(of_one_among_others, seats))
    return language.counting(
        "After {count} hand: {results}", "After {count} hands: {results}", rounds, results=results
    )


def _result(seat: Seat, table: TableSnapshot, language: Language) -> str:
    if not table.mode.takes_bets:
        return words.wins(seat.wins, language)
    return words.short_chips(seat.net, language, signed=True) if seat.net else language.say("even")


def _run(seat: Seat, language: Language) -> str:
    if seat.run < _WORTH_TELLING:
        return ""
    return language.counting("{count} win in a row", "{count} wins in a row", seat.run)
