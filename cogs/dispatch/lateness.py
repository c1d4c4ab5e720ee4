"""Whether an interaction has expired on its way here, as one that the gateway replays may have."""

import logging

import discord

from ..services import now

log = logging.getLogger(__name__)

ANSWER_SECONDS = 3
LONGEST_DELAY = 3_600  # no gateway replays anything older, so past this a clock is wrong

_AGE, _IS_EXPIRED = "age", "is expired"


class Lateness:
    """Tells late interactions by the time in their ids, allowing for how far our clock is off."""

    def __init__(self) -> None:
        self._usual_age = 0.0

    def note_arrival(self, interaction: discord.Interaction) -> None:
        age = interaction.extras[_AGE] = now() - interaction.created_at.timestamp()
        interaction.extras[_IS_EXPIRED] = ANSWER_SECONDS < age - self._usual_age < LONGEST_DELAY

    def note_end(self, interaction: discord.Interaction) -> None:
        if interaction.response.is_done():
            age = interaction.extras[_AGE]
            if abs(age) > LONGEST_DELAY > abs(self._usual_age):
                log.warning(
                    "This machine's clock is %+.0f hours from Discord's: set it", age / 3_600
                )
            self._usual_age = age


def seems_expired(interaction: discord.Interaction) -> bool:
    return bool(interaction.extras.get(_IS_EXPIRED))
