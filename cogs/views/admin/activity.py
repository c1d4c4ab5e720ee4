"""The page of `/blackjack-admin show` that says whether anybody plays."""

from collections.abc import Iterator

from blackjack.engine.chips import TENTHS
from blackjack.house.chips.activity import Activity

from .. import words
from ..language import Language


def activity_text(spans: list[Activity], language: Language) -> str:
    note = language.say("On few rounds, luck decides what is paid back.")
    lines = [line for span in spans for line in _lines(span, language)]
    return "\n".join((*lines, words.small(note) if spans[-1].sums.bets else "")).strip()


def _lines(span: Activity, language: Language) -> Iterator[str]:
    say, sums = language.say, span.sums

    def chips(tenths: float) -> str:
        return words.short_chips(round(tenths / TENTHS) * TENTHS, language)

    def paid_back(gain: float) -> str:
        return language.number(100 * (1 + gain / sums.bets), 1)

    yield "### " + language.counting("The last {count} day", "The last {count} days", span.days)
    yield say("Players: {number}", number=language.number(span.players))
    yield say("Rounds: {number}", number=language.number(sums.rounds))
    yield say("Chips given out: {amount}", amount=chips(sums.given))
    if sums.lost < 0:
        yield say("Chips won in the casino: {amount}", amount=chips(-sums.lost))
    else:
        yield say("Chips lost in the casino: {amount}", amount=chips(sums.lost))
    yield say("Chips spent: {amount}", amount=chips(sums.spent))
    if sums.bets:
        yield say("Paid back for each 100 chips bet: **{number}**", number=paid_back(sums.result))
        yield say(
            "Expected for the moves played: {number}",
            number=paid_back(sums.expected - sums.mistakes),
        )
        yield say("Expected for best play: {number}", number=paid_back(sums.expected))
