"""The private answers to a tournament's buttons."""

import discord

from blackjack.house.tournaments.actions import TournamentAction

from .. import words
from ..components import confirmation
from ..ids import make_id
from ..language import Language


def entered_text(starts_at: float, language: Language) -> str:
    return language.say(
        "You are in. It starts {when}, or earlier if the host starts it. You will be mentioned.",
        when=words.when(starts_at),
    )


def withdrawn_text(language: Language) -> str:
    return language.say("You have withdrawn.")


def started_text(language: Language) -> str:
    return language.say("The tournament has started. See its message, below.")


def cancelled_text(language: Language) -> str:
    return language.say("The tournament is cancelled.")


def one_a_channel_text(language: Language) -> str:
    return language.say("This channel already has a tournament, so no new one was opened.")


def withdrawing_buttons(tournament_id: int, language: Language) -> discord.ui.View:
    confirmed = make_id(TournamentAction.WITHDRAW, tournament_id, 1)
    return confirmation(language.say("Withdraw"), confirmed, language)


def cancelling_buttons(tournament_id: int, language: Language) -> discord.ui.View:
    confirmed = make_id(TournamentAction.CANCEL, tournament_id, 1)
    return confirmation(language.say("End the tournament"), confirmed, language)
