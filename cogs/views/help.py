"""`/help`: one phone screen, with the rest a press away."""

from collections.abc import Iterator
from enum import IntEnum

import discord

from blackjack.house.options import Options
from blackjack.settings import Settings

from . import words
from .components import ButtonSpec, button_rows
from .ids import Button, make_id
from .language import Language, message


class Page(IntEnum):
    """The pages of `/help`."""

    START = 0
    WORDS = 1
    COMMANDS = 2


_TITLES = {
    Page.START: message("How to play"),
    Page.WORDS: message("Casino words"),
    Page.COMMANDS: message("Commands"),
}


def help_page(
    page: Page, options: Options, language: Language, settings: Settings, *, has_chips: bool
) -> tuple[str, discord.ui.View]:
    """A page's text and buttons. Without `has_chips`, it names no command that needs a server."""
    lines = _LINES[page]
    title = "### " + language.say(_TITLES[page])
    text = "\n".join((title, *filter(None, lines(options, has_chips, language))))
    others = [
        ButtonSpec(language.say(title), make_id(Button.HELP, other.value))
        for other, title in _TITLES.items()
        if other is not page and any(_LINES[other](options, has_chips, language))
    ]
    view = button_rows(others)
    for label, url in (
        (language.say("Privacy policy"), settings.privacy_url),
        (language.say("Report a problem"), settings.support_url),
    ):
        if url:
            view.add_item(discord.ui.Button(label=label, url=url, row=1))
    return text, view


def _start(options: Options, has_chips: bool, language: Language) -> Iterator[str]:
    say = language.say
    yield say(
        "Get closer to 21 than the others. J, Q and K are 10, an ace 11 or 1. **Hit** takes a "
        "card, and **Stay** takes no more. Over 21, you **bust** and lose."
    )
    yield say("**Solo** `/blackjack mode:solo` · You and the dealer. Aces never change.")
    yield say("**Table** `/blackjack mode:table` · Two to four players.")
    if has_chips:
        yield say("**Casino** `/blackjack bet:100` · Against the dealer, for play chips.")
    yield words.sentences(
        say("**Hint** helps you choose.") if options.hints else "",
        say("**Review** judges your moves. **More** has the rules."),
    )
    yield "-# " + say(
        "Plain `/blackjack` starts {mode}, or brings a hand back.",
        mode=words.mode_title(options.default_mode, language),
    )


def _words(options: Options, has_chips: bool, language: Language) -> Iterator[str]:
    say = language.say
    yield say("A **blackjack** is 21 on your first two cards. At 3:2, a bet of 100 wins 150.")
    yield say("A **soft** hand counts an ace as 11, so one card cannot bust it.")
    yield from map(say, words.MOVE_MEANINGS.values())
    yield say("**Insurance**: a side bet that the dealer has blackjack.")
    yield say("A **push** is a tie: you get your bet back.")
    yield say("The dealer takes cards until 17. In some rules, the dealer also hits a soft 17.")


def _commands(options: Options, has_chips: bool, language: Language) -> Iterator[str]:
    say = language.say
    yield say("`/challenge` · Today's ten questions")
    yield say("`/practice` `/strategy` · Learn the best moves")
    if has_chips:
        yield say("`/tournament` · For 2 to 200 players")
        yield say("`/daily` `/balance` · Get and spend play chips")
        yield say("`/leaderboard` · The best players here")
    yield say("`/stats` · How you are doing")
    yield say("`/history` `/fairness` · Check a round")
    yield say("`/break` · Time off from play for chips")
    yield say("`/mydata` · Get or delete your data")


_LINES = {Page.START: _start, Page.WORDS: _words, Page.COMMANDS: _commands}
