"""`/break`."""

import discord

from cogs.views import words
from cogs.views.components import confirmation
from cogs.views.ids import Button, make_id
from cogs.views.language import Language


def question(days: int, language: Language) -> tuple[str, discord.ui.View]:
    length = language.counting(
        "This shuts you out of the casino and tournaments for **{count} day**, in every server.",
        "This shuts you out of the casino and tournaments for **{count} days**, in every server.",
        days,
    )
    terms = language.say(
        "Nobody can end it early: not you, not an admin, and not deleting your data. You keep "
        "your chips, and can finish a hand that is in play. A longer break that you are on stands."
    )
    buttons = confirmation(language.say("Start my break"), make_id(Button.BREAK, days), language)
    return words.sentences(length, terms), buttons


def begun(until: float, language: Language) -> str:
    return language.say("Your break has begun, and ends {when}.", when=words.when(until))
