"""What `/blackjack-admin` answers."""

from collections.abc import Mapping

import discord

from blackjack.house.chips.refusals import RoleProblem
from blackjack.house.options import Options
from blackjack.odds.chart import Analysis
from blackjack.values.account import Account
from blackjack.values.reward import Reward

from .. import words
from ..catalogues import own_name
from ..chips.rewards import role_text, terms_text
from ..coach.strategy import edge_text
from ..components import confirmation
from ..ids import Button, make_id
from ..language import Language
from ..names import escaped
from .refusals import ROLE_PROBLEMS


def settings_text(
    options: Options, analysis: Analysis | None, language: Language, *, just_saved: bool
) -> str:
    """List the settings. `analysis` is None while the coach is too busy to give one."""
    say = language.say

    def switch(is_on: bool) -> str:
        return language.say_as("a setting", "on") if is_on else language.say_as("a setting", "off")

    least, most = language.chips(options.min_bet), language.chips(options.max_bet)
    language_name = (
        own_name(options.language) if options.language else say("of whoever opens a game")
    )
    rules = words.preset_title(options.rules, language) or say("Your own rules")
    head = "### " + say("Blackjack settings")
    edge = say("The coach is busy. `/blackjack-admin show` gives the house edge in a moment.")
    lines = (
        say("Saved. This applies from the next round.") if just_saved else head,
        f"**{rules}**",
        *(f"› {rule}" for rule in words.each_rule(options.rules, language)),
        say("**Bets** {least} to {most}", least=least, most=most),
        say("**Starting chips** {amount}", amount=language.chips(options.starting_chips)),
        say("**Daily chips** {amount}", amount=language.chips(options.daily_chips)),
        say("**Turn** {seconds} s", seconds=options.turn_seconds),
        say("**Default mode** {mode}", mode=words.mode_title(options.default_mode, language)),
        say("**Pictures** {switch}", switch=switch(options.pictures)),
        say("**Hints** {switch}", switch=switch(options.hints)),
        say("**Private when playing alone** {switch}", switch=switch(options.private)),
        say("**Language** {name}", name=language_name),
        say("**Time zone** {name}", name=options.timezone.replace("_", " ")),
        edge_text(analysis, language) if analysis else edge,
        _warning(options, language),
    )
    return "\n".join(filter(None, lines))


def _warning(options: Options, language: Language) -> str:
    if options.starting_chips >= options.min_bet:
        return ""
    if options.daily_chips:
        return language.say(
            "⚠ Starting chips are below the minimum bet, so a new member needs `/daily` to bet."
        )
    return language.say(
        "⚠ Starting chips are below the minimum bet and `/daily` is off, so a new member cannot "
        "bet until you grant them chips."
    )


def adjusted_text(account: Account, capped: int, language: Language) -> str:
    balance = language.about_chips(
        "**{name}** now has {chips} chip.",
        "**{name}** now has {chips} chips.",
        account.balance,
        name=escaped(account.name),
    )
    return words.sentences(balance, words.capped(capped, language))


def balance_text(name: str, account: Account | None, language: Language) -> str:
    if account is None:
        return language.say("**{name}** has no chips here yet.", name=escaped(name))
    has = language.say(
        "**{name}** has {amount}.",
        name=escaped(name),
        amount=words.chips(account.balance, language),
    )
    in_play = language.say("In play: {amount}.", amount=words.chips(account.in_play, language))
    return words.sentences(has, in_play if account.in_play else "")


def offered_text(reward: Reward, language: Language) -> str:
    return language.say(
        "{role} is on offer: {terms}. Members buy it under `/balance`.",
        role=role_text(reward.role_id),
        terms=terms_text(reward, language),
    )


def withdrawn_text(role_id: int, language: Language) -> str:
    return language.say(
        "{role} is no longer on offer. Those who bought it keep it until it ends.",
        role=role_text(role_id),
    )


def reward_lines(rewards: Mapping[Reward, RoleProblem | None], language: Language) -> list[str]:
    """List the offers, and then why any cannot be bought now."""
    lines = [
        words.dotted(role_text(each.role_id), terms_text(each, language), "⚠" if problem else "")
        for each, problem in rewards.items()
    ]
    problems = dict.fromkeys(filter(None, rewards.values()))
    lines += (f"⚠ {language.say(ROLE_PROBLEMS[problem])}" for problem in problems)
    return ["### " + language.say("Roles on offer"), *lines] if lines else []


def reset_question(resets_so_far: int, language: Language) -> tuple[str, discord.ui.View]:
    text = language.say(
        "This puts everyone back on the starting chips, and clears net winnings and "
        "peaks. Open casino hands end with Stay. You cannot undo it."
    )
    label = language.say("Reset the economy")
    return text, confirmation(label, make_id(Button.RESET, resets_so_far), language)


def reset_text(options: Options, language: Language) -> str:
    return language.about_chips(
        "The economy is reset. Everyone has {chips} chip.",
        "The economy is reset. Everyone has {chips} chips.",
        options.starting_chips,
    )


def banned_text(name: str, language: Language) -> str:
    return language.say(
        "**{name}** is banned from playing here, and from the leaderboards. They can finish a hand "
        "that is in play.",
        name=escaped(name),
    )


def unbanned_text(name: str, language: Language) -> str:
    return language.say("**{name}** can play again.", name=escaped(name))
