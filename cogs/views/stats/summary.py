"""`/stats`. Its text is complete without the picture."""

from collections.abc import Iterator
from functools import partial

from blackjack.engine.chips import TENTHS
from blackjack.house.stats.luck import RAREST, Course
from blackjack.house.stats.summary import MemberStats
from blackjack.house.tables.modes.registry import MODES
from blackjack.odds.cells import CELLS
from blackjack.values.shards import NO_GUILD
from blackjack.values.totals import Totals

from .. import words
from ..components import ButtonSpec
from ..ids import Button, make_id
from ..language import Language, message
from ..names import escaped
from ..payload import OPEN, Payload
from .card import result_text, stats_picture

_ABOUT_AVERAGE = 0.4  # if this share of players is further out, "1 in 2" would say little

# By whether the luck is good.
_ONE_IN = {
    False: message("About 1 in {number} players has luck this bad."),
    True: message("About 1 in {number} players has luck this good."),
}
_RARER = {
    False: message("Fewer than 1 in {number} players has luck this bad."),
    True: message("Fewer than 1 in {number} players has luck this good."),
}


def stats_payload(
    name: str, found: MemberStats | None, language: Language, *, are_own: bool
) -> Payload:
    say = language.say
    if found is None:
        text = say(
            "**{name}** has not played here yet. `/blackjack` deals a hand.", name=escaped(name)
        )
        return Payload(text, OPEN)
    buttons = [ButtonSpec(say("My habits"), make_id(Button.HABITS))]
    if found.has_private_rounds:
        buttons.append(ButtonSpec(say("With my private rounds"), make_id(Button.OWN_STATS)))
    head = "### " + say("Stats for {name}", name=escaped(name))
    text = "\n".join(filter(None, (head, *_lines(found, language))))
    picture = stats_picture(name, found, language) if found.with_picture else None
    return Payload(text, OPEN, [buttons if are_own else []], picture)


def luck_text(course: Course, language: Language) -> str:
    """How unusual the luck is, or nothing on too few rounds."""
    share, is_good = course.share_as_far_out, course.luck > 0
    if share is None:
        return ""
    if share > _ABOUT_AVERAGE:
        return language.say("This luck is about average.")
    if share < 1 / RAREST:
        return language.say(_RARER[is_good], number=language.number(RAREST))
    one_in = round(1 / share)
    rounded = round(one_in, 1 - len(str(one_in)))
    return language.say(
        _ONE_IN[is_good], number=language.number(one_in if one_in < 20 else rounded)
    )


def _lines(found: MemberStats, language: Language) -> Iterator[str]:
    account, say = found.account, language.say
    if account.guild_id != NO_GUILD:
        yield words.dotted(
            words.chips(account.held, language),  # or a private stake would show
            say("peak {amount}", amount=language.chips(account.peak)),
            say("net winnings {amount}", amount=language.chips(account.net, signed=True)),
        )
    for mode in MODES:
        if totals := found.by_mode.get(mode):
            yield _record(mode, totals, language)
    yield from _achievements(found, language)
    if found.course.last.rounds:
        yield f"**{luck}**" if (luck := luck_text(found.course, language)) else ""
        yield from map(words.small, _course(found.course, language))
        yield words.small(say("Private rounds are left out.") if found.has_private_rounds else "")


def _record(mode: str, totals: Totals, language: Language) -> str:
    number = language.number
    record = language.say(
        "{won} won, {drawn} tied, {lost} lost",
        won=number(totals.wins),
        drawn=number(totals.draws),
        lost=number(totals.losses),
    )
    return words.dotted(f"**{words.mode_title(mode, language)}**", record)


def _achievements(found: MemberStats, language: Language) -> Iterator[str]:
    account, say = found.account, language.say
    if account.decisions:
        share = language.percent(account.best_decisions / account.decisions, 0)
        yield say("Accuracy: {share}", share=share)
    if account.trophies:
        yield f"🏆 {words.trophies(account.trophies, language)}"
    if found.challenge_streak:
        yield say("Challenge streak: {number}", number=language.number(found.challenge_streak))
    if found.mastered:
        yield say("{number} of {all} hands mastered", number=found.mastered, all=len(CELLS))


def _course(course: Course, language: Language) -> Iterator[str]:
    say, chips = language.say, partial(words.whole_chips, language=language)
    low, high = map(chips, course.last.band)
    yield result_text(course.last, language)
    if course.mistakes >= TENTHS:
        yield say(
            "Without mistakes: about {result}", result=chips(course.last.result + course.mistakes)
        )
    yield say("Best play averages {result}", result=chips(course.last.expected))
    yield say("9 in 10 players get {low} to {high}", low=low, high=high)
