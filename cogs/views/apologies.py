"""What a member is told when the bot, and not their request, is the trouble."""

from enum import Enum

from .language import message


class Apology(Enum):
    RESTARTING = message("The bot is restarting, and your game is safe. Try again in a moment.")
    FLOOD = message("That is a lot of presses. Wait a few seconds, then try again.")
    OVERLOAD = message("The bot is very busy, so nothing was changed. Try again in a moment.")
    COACH_BUSY = message("The coach is busy. Try again in a moment.")
    DATABASE_BUSY = message("The database is busy, so nothing was changed. Try again shortly.")
    OUTCOME_UNKNOWN = message(
        "I could not tell if that worked. Try again in a moment: it will not count twice."
    )
    UNEXPECTED = message(
        "Sorry, something went wrong on my side. It is safe to press the same button "
        "again. `/history` lists your finished rounds."
    )
