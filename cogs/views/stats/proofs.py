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
from .history import final_hand, hands_text, outcome_text

CHECKER_NAME = "blackjack-checker.zip"

_MOST_CARDS_LISTED = 100


def fairness_text(upcoming: NextShuffle | None, language: Language) -> str:
    say = language.say
    lines = [
        say(
            "A secret number, the seed, sets the order of the cards. From the first card, "
            "**More** shows a **code** made from it (its SHA-256 hash). After the round, "
            "**Verify** gives you the seed, so you can check that nothing was changed."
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
            "The code for the next deal of your {mode} game is `{hash}`.",
            mode=mode,
            hash=upcoming.commitment,
        )
    )
    if upcoming.phrase:
        lines.append(
            say(
                "Your phrase goes into that shuffle. **More** will show it as `{hash}`. If you "
                "saw the code before you chose the phrase, nobody can have picked the cards.",
                hash=upcoming.phrase[:PHRASE_DIGITS],
            )
        )
    else:
        lines.append(say("Save it, then add your own words with `/fairness phrase:`."))
    lines.append(
        say("This is only for the next deal at this table, even if you do not play in it.")
    )
    return "\n".join(lines)


def verify_text(round_id: int, record: Record, file_name: str, language: Language) -> str:
    """The round as a member can read it, and then how to check it."""
    say, game = language.say, record.replay()
    view = game.view()
    lines = ["### " + say("Round {number}", number=language.number(round_id))]
    if view.dealer and view.dealer.cards:
        lines.append(say("Dealer {hand}", hand=final_hand(view.dealer, language)))
    with_cards = len(game.drawn) <= _MOST_CARDS_LISTED
    for seat, result in enumerate(game.results()):
        hands = hands_text(view, seat, language, with_cards)
        outcome = f"**{outcome_text(view, seat, result, language)}**"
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
        "-# "
        + say(
            "It is proof only if the code in this command is the one that you saved from **More**."
        )
    )
    if record.phrases:
        lines.append("-# " + say('If you set a phrase, add `--phrase "your phrase"`.'))
    return "\n".join(lines)


def checker_button(language: Language) -> discord.ui.View:
    return button_rows([ButtonSpec(language.say("Get the checker"), make_id(Button.CHECKER))])


def checker_text(language: Language) -> str:
    return language.say(
        "The checker is part of this bot's open code, and needs Python 3.11 or newer. If "
        "you do not trust whoever runs this bot, get blackjack-bot from somewhere else."
    )


def proof_file(proof: dict[str, Any]) -> bytes:
    """JSON with a line for each key."""
    lines = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in proof.items())
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def proof_block(proof: dict[str, Any]) -> str:
    return f"```json\n{json.dumps(proof, separators=(',', ':'))}\n```"
