"""Balances and stats."""

from collections.abc import Iterator

import discord

from blackjack.engine.chips import TENTHS
from blackjack.engine.round import Mode
from blackjack.house.chips.gifts import Gift
from blackjack.house.games.modes.base import GameMode
from blackjack.house.games.modes.registry import MODES
from blackjack.house.stats.standings import MemberStats
from blackjack.values.account import Account
from blackjack.values.shards import NO_GUILD
from blackjack.values.totals import Totals
from cogs.views import words
from cogs.views.coaching import average_chips
from cogs.views.components import ButtonSpec, button_rows
from cogs.views.ids import Button, make_id
from cogs.views.language import Language, message
from cogs.views.names import escaped


def balance_text(account: Account, has_a_gift: bool, language: Language) -> str:
    gift = language.say("`/daily` has free chips for you.") if has_a_gift else ""
    return words.sentences(_chips_in_hand(account, language), gift)


def _chips_in_hand(account: Account, language: Language) -> str:
    if account.in_play:
        return language.about_chips(
            "You have **{chips} chip** free to bet, and {in_play} in play.",
            "You have **{chips} chips** free to bet, and {in_play} in play.",
            account.balance,
            in_play=language.chips(account.in_play),
        )
    return language.about_chips(
        "You have **{chips} chip** free to bet.",
        "You have **{chips} chips** free to bet.",
        account.balance,
    )


def gift_text(gift: Gift, language: Language) -> str:
    about_chips, said = language.about_chips, []
    if gift.daily and gift.account.streak > 1:
        said.append(
            about_chips(
                "Here is today's **{chips} chip**, for a streak of {streak}.",
                "Here are today's **{chips} chips**, for a streak of {streak}.",
                gift.daily,
                streak=language.counting("{count} day", "{count} days", gift.account.streak),
            )
        )
    elif gift.daily:
        said.append(
            about_chips(
                "Here is today's **{chips} chip**.",
                "Here are today's **{chips} chips**.",
                gift.daily,
            )
        )
    if gift.rescue:
        said.append(
            about_chips(
                "You were short of the minimum bet, so here is a rescue of **{chips} chip**.",
                "You were short of the minimum bet, so here is a rescue of **{chips} chips**.",
                gift.rescue,
            )
        )
    balance = about_chips(
        "You now have {chips} chip.", "You now have {chips} chips.", gift.account.balance
    )
    times = words.daily_times(gift.next_daily_at, gift.streak_lapses_at, language)
    return f"{words.sentences(*said, words.capped(gift.capped, language), balance)}\n-# {times}"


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


def _mode_lines(mode: GameMode, totals: Totals, language: Language) -> Iterator[str]:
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


def _luck(mode: GameMode, totals: Totals, language: Language) -> str:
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
