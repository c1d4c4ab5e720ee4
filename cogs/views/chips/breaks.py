"""`/break`."""

import discord

from .. import words
from ..components import confirmation
from ..ids import Button, make_id
from ..language import Language


def question(days: int, language: Language) -> tuple[str, discord.ui.View]:
    length = language.counting(
        "This shuts you out of the casino and tournaments for **{count} day**, in every server.",
        "This shuts you out of the casino and tournaments for **{count} days**, in every server.",
        days,
    )
    terms = language.say(
        "Nobody can end it early, not even an admin. Deleting your data does not end it. "
        "You keep your chips, and can finish your hand. It does not shorten a break that "
        "you are on."
    )
    buttons = confirmation(language.say("Start my break"), make_id(Button.BREAK, days), language)
    return words.sentences(length, terms), buttons


def begun(until: float, language: Language) -> str:
    return language.say("Your break has begun, and ends {when}.", when=words.when(until))
