"""`/stats`."""

from collections.abc import Iterator

import discord

from blackjack.engine.chips import TENTHS
from blackjack.engine.round import Mode
from blackjack.house.stats.summary import MemberStats
from blackjack.house.tables.modes.registry import MODES
from blackjack.house.tables.table import TableMode
from blackjack.values.shards import NO_GUILD
from blackjack.values.totals import Totals

from .. import words
from ..coach.hints import average_chips
from ..components import ButtonSpec, button_rows
from ..ids import Button, make_id
from ..language import Language, message
from ..names import escaped


def stats_text(name: str, found: MemberStats | None, language: Language) -> str:
    if found is None or not (found.by_mode or found.account.trophies):
        return language.say(
            "**{name}** has played no round that counts here. `/blackjack` deals one.",
            name=escaped(name),
        )
    account, say = found.account, language.say
    lines = ["### " + say("Stats for {name}", name=escaped(name))]
    if account.guild_id != NO_GUILD:
        lines.append(
            words.dotted(
                words.chips(account.held, language),  # or a private stake would show
                say("peak {amount}", amount=language.chips(account.peak)),
                say("net winnings {amount}", amount=language.chips(account.net, signed=True)),
                f"🏆 {words.trophies(account.trophies, language)}" if account.trophies else "",
            )
        )
    for mode in MODES.values():
        lines += _mode_lines(mode, found.by_mode.get(mode.name, Totals()), language)
    return "\n".join(lines)


def stats_buttons(language: Language, *, are_own: bool) -> discord.ui.View:
    habits = ButtonSpec(language.say("My habits"), make_id(Button.HABITS))
    return button_rows([habits] if are_own else [])


def _mode_lines(mode: TableMode, totals: Totals, language: Language) -> Iterator[str]:
    say, number, counting = language.say, language.number, language.counting
    title = f"**{words.mode_title(mode.name, language)}**"
    if not totals.rounds:
        yield words.dotted(title, say("no rounds yet"))
        return
    record = message("{won} won, {drawn} pushed, {lost} lost")
    if mode.engine is Mode.TABLE:
        record = message("{won} won, {drawn} tied, {lost} lost")
    blackjacks = counting("{count} blackjack", "{count} blackjacks", totals.blackjacks)
    yield words.dotted(
        title,
        counting("{count} round", "{count} rounds", totals.rounds),
        say(
            record, won=number(totals.wins), drawn=number(totals.draws), lost=number(totals.losses)
        ),
        blackjacks if totals.blackjacks else "",
    )
    if totals.expected:
        yield "↳ " + words.sentences(_luck_verdict(totals, language), _luck(mode, totals, language))
    if totals.decisions:
        yield "↳ " + counting(
            "Accuracy **{share}**: a good move in {best} of {count} decision",
            "Accuracy **{share}**: a good move in {best} of {count} decisions",
            totals.decisions,
            share=language.percent(totals.best_decisions / totals.decisions),
            best=number(totals.best_decisions),
        )


def _luck_verdict(totals: Totals, language: Language) -> str:
    if abs(totals.luck) <= abs(totals.expected):
        return language.say("The cards have been about average.")
    if totals.luck > 0:
        return language.say("The cards have been kind.")
    return language.say("The cards have been unkind.")


def _luck(mode: TableMode, totals: Totals, language: Language) -> str:
    if mode.takes_bets:
        return language.say(
            "Of **{result}** in all, luck made {luck}, mistakes {play} and the house edge {edge}.",
            result=average_chips(totals.result, language),
            luck=language.number(totals.luck / TENTHS, 2, signed=True),
            play=language.number(0 - totals.mistakes / TENTHS, 2, signed=True),  # never -0.0
            edge=language.number(totals.expected / TENTHS, 2, signed=True),
        )

    def win_rate(gain: float) -> str:
        return language.percent((gain / totals.rounds + 1) / 2, 0)

    return language.say(
        "Counting a tie as half, **{actual}** of the games were won. This play wins {own} on "
        "average, and the best play {best}.",
        actual=win_rate(totals.wins - totals.losses),
        own=win_rate(totals.expected - totals.mistakes),
        best=win_rate(totals.expected),
    )
