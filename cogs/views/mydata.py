"""What `/mydata` answers."""

import discord

from blackjack.house.chips.bank import TOMBSTONE_DAYS

from . import words
from .components import confirmation
from .ids import Button, make_id
from .language import Language


def export_text(language: Language) -> str:
    return language.say("This is what I keep about you, in every server.")


def export_block(saved: bytes) -> str:
    """The export's JSON, in which a name cannot end the code block."""
    return "\n```json\n" + saved.decode(errors="replace").replace("`", "\\u0060") + "\n```"


def deletion_question(language: Language) -> tuple[str, discord.ui.View]:
    text = language.say(
        "This deletes your chips, stats, progress and history in **every** server, and cannot be "
        "undone. Shared rounds stay, without your name or id, and so does a ban or a break. If you "
        "come back within {days} days, you start with no chips.",
        days=TOMBSTONE_DAYS,
    )
    text = words.sentences(text, language.say("Any timed role that you bought ends now."))
    return text, confirmation(language.say("Delete my data"), make_id(Button.ERASE), language)


def deleted_text(servers: int, language: Language) -> str:
    if servers:
        return language.say("Your data is deleted.")
    return language.say("I have no data about you.")


def cancelled_text(language: Language) -> str:
    return language.say("Nothing was changed.")
