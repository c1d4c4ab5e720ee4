"""`/fairness` and Verify."""

import json
from typing import Any

import discord

from blackjack.engine.record import Record
from blackjack.engine.shuffle import commitment
from blackjack.house.tables.next_shuffle import NextShuffle

from .. import words
from ..components import ButtonSpec, button_rows
from ..ids import Button, make_id
from ..language import Language
from ..table.panel import PHRASE_DIGITS
from .history import hands_text, outcome_text

CHECKER_NAME = "blackjack-checker.zip"

_MOST_CARDS_LISTED = 100


def fairness_text(upcoming: NextShuffle | None, language: Language) -> str:
    say = language.say
    lines = [
        say(
            "Every shuffle comes from a secret seed. From the first card, **More** shows the "
            "seed's SHA-256 **commitment**. After the round, **Verify** under **More** gives you "
            "its record, to check on your own computer."
        )
    ]
    if upcoming is None:
        lines.append(
            say("Once you have a seat, `/fairness phrase:` mixes your own words into a shuffle.")
        )
        return "\n".join(lines)
    mode = words.mode_title(upcoming.mode, language)
    lines.append(
        say(
            "The next deal of your {mode} game here is committed to `{hash}`.",
            mode=mode,
            hash=upcoming.commitment,
        )
    )
    if upcoming.phrase:
        lines.append(
            say(
                "Your phrase goes into that one shuffle, and **More** will list it as `{hash}`. If "
                "you saw the commitment before you chose the phrase, the operator cannot have "
                "picked those cards.",
                hash=upcoming.phrase[:PHRASE_DIGITS],
            )
        )
    else:
        lines.append(say("Note it, then mix words of your own into it with `/fairness phrase:`."))
    lines.append(
        say(
            "This covers that one deal, even if you sit it out. It lapses if you leave, start "
            "another game or mode, or the game closes first."
        )
    )
    return "\n".join(lines)


def verify_text(round_id: int, record: Record, file_name: str, language: Language) -> str:
    """The round as a member can read it, and then how to check it."""
    say, game = language.say, record.replay()
    view = game.view()
    lines = ["### " + say("Round {number}", number=language.number(round_id))]
    if view.dealer and view.dealer.cards:
        dealer = f"{words.cards(view.dealer.cards)} {words.total(view.dealer, language)}"
        lines.append(say("Dealer {hand}", hand=dealer))
    with_cards = len(game.drawn) <= _MOST_CARDS_LISTED
    for seat, result in enumerate(game.results()):
        hands = hands_text(view, seat, language, with_cards)
        outcome = f"**{outcome_text(view, result, language)}**"
        insurance = words.insurance(view, seat, language)
        lines.append(words.dotted(say("Seat {number}", number=seat + 1), hands, insurance, outcome))
    lines.append(
        say(
            "A secret seed fixed these cards before anyone played. To check that, save the record "
            "as `{file}`, unzip the checker beside it, and run this there with Python:",
            file=file_name,
        )
    )
    command = f"python -m blackjack verify {file_name} --commitment {commitment(record.seed)}"
    lines.append(f"```\n{command}\n```")
    lines.append(
        "-# " + say("It is proof only if that commitment is the one that you noted under **More**.")
    )
    if record.phrases:
        lines.append("-# " + say('If you set a phrase, add `--phrase "your phrase"`.'))
    return "\n".join(lines)


def checker_button(language: Language) -> discord.ui.View:
    return button_rows([ButtonSpec(language.say("Get the checker"), make_id(Button.CHECKER))])


def checker_text(language: Language) -> str:
    return language.say(
        "The checker is this bot's own open source, and needs only Python 3.11 or newer. To take "
        "nothing from this bot's operator on trust, use a copy of blackjack-bot from elsewhere."
    )


def proof_file(proof: dict[str, Any]) -> bytes:
    """JSON with a line for each key."""
    lines = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in proof.items())
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def proof_block(proof: dict[str, Any]) -> str:
    return f"```json\n{json.dumps(proof, separators=(',', ':'))}\n```"
