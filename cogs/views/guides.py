"""`/help`, `/fairness` and Verify."""

import json
from typing import Any

from blackjack.house.games.prompts import NextShuffle
from blackjack.house.options import Options
from cogs.views import words
from cogs.views.game_text import PHRASE_DIGITS
from cogs.views.language import Language


def help_text(options: Options, language: Language) -> str:
    say = language.say
    lines = (
        "### " + say("Blackjack"),
        say("Get closer to 21 than the others without going over. J, Q and K count 10."),
        say(
            "**Solo** `/blackjack mode:solo` · You against the dealer, a card at a time. Exactly "
            "21 wins at once. An ace is 11 if that fits, else 1, and it never changes. When you "
            "stay, the dealer draws to 17."
        ),
        say(
            "**Table** `/blackjack mode:table` · Up to four against each other, one card a turn. "
            "Aces are 1 or 11, and the highest total wins."
        ),
        say(
            "**Casino** `/blackjack bet:100` · Up to four against the dealer, for play chips, with "
            "doubles, splits and insurance. Here: {rules}.",
            rules=words.casino_rules(options.rules, language),
        ),
        say(
            "Plain `/blackjack` starts {mode}, or brings your hand back.", mode=options.default_mode
        ),
        say(
            "-# Chips: `/balance` `/daily` `/leaderboard` · Learn: `/strategy` `/stats` · "
            "Check: `/history` `/fairness` `/mydata`"
        ),
    )
    return "\n".join(lines)


def fairness_text(upcoming: NextShuffle | None, language: Language) -> str:
    say = language.say
    lines = [
        say(
            "Every shuffle comes from a secret seed. The table shows the seed's SHA-256 "
            "**commitment** from the first card, and the **seed** itself at the end. **Verify** "
            "gives you the round's record, which `python -m blackjack verify` checks on your own "
            "computer."
        )
    ]
    if upcoming is None:
        lines.append(
            say("Once you have a seat, `/fairness phrase:` mixes your own words into a shuffle.")
        )
        return "\n".join(lines)
    lines.append(say("Your next round here is committed to `{hash}`.", hash=upcoming.commitment))
    if upcoming.phrase:
        lines.append(
            say(
                "Your phrase goes into that one shuffle, and the table will list it as `{hash}`. "
                "If you saw the commitment before you chose the phrase, the operator cannot have "
                "picked those cards.",
                hash=upcoming.phrase[:PHRASE_DIGITS],
            )
        )
    else:
        lines.append(say("Note it, then mix words of your own into it with `/fairness phrase:`."))
    return "\n".join(lines)


def verify_text(round_id: int, file_name: str, language: Language) -> str:
    advice = language.say(
        "The record of round {number}. Save it as `{file}`, and check it offline against the "
        "commitment that you noted:",
        number=language.number(round_id),
        file=file_name,
    )
    noted = language.say("THE-ONE-YOU-NOTED")
    return f"{advice}\n```\npython -m blackjack verify {file_name} --commitment {noted}\n```"


def proof_file(proof: dict[str, Any]) -> bytes:
    """JSON with a line for each key."""
    lines = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in proof.items())
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def proof_block(proof: dict[str, Any]) -> str:
    return f"```json\n{json.dumps(proof, separators=(',', ':'))}\n```"
