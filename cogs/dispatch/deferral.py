"""Deferring an interaction whose answer is slow, as Discord waits only three seconds for one."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager

import discord

from .failures import DISCORD_FAILURES, describe

log = logging.getLogger(__name__)

DEFER_AFTER_SECONDS = 1.5
FIRST_ANSWER_SECONDS = 2  # which leaves time to defer, if the answer fails

_KEY = "blackjack's deferral"


class Deferral:
    """Defers one interaction after `DEFER_AFTER_SECONDS`, unless an answer calls that off.

    A press is deferred silently. A command gets a "thinking" message, which is private because
    nobody knows yet whether its answer will be.
    """

    def __init__(self, interaction: discord.Interaction) -> None:
        self._makes_a_message = interaction.type is discord.InteractionType.application_command
        self.is_thinking = False  # that message is there, for the answer to replace
        self._interaction = interaction
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._begin)
        self._request: asyncio.Task[None] | None = None

    async def expect_a_message(self) -> None:
        """Defer a press with a "thinking" message too, so that its token leads to a new one."""
        if self._request:
            await self._request
        self._makes_a_message = True

    async def call_off(self) -> bool:
        """Make way for an answer. Return whether that can still be the first."""
        self._timer.cancel()
        if self._request:
            await self._request
        return not self._interaction.response.is_done()

    def cancel(self) -> None:
        self._timer.cancel()
        if self._request:
            self._request.cancel()

    def _begin(self) -> None:
        self._request = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        try:
            async with asyncio.timeout(FIRST_ANSWER_SECONDS):
                await self._interaction.response.defer(
                    ephemeral=True, thinking=self._makes_a_message
                )
            self.is_thinking = self._makes_a_message
        except DISCORD_FAILURES as error:
            log.warning("Could not defer an answer: %s", describe(error))


@contextmanager
def deferring_if_slow(interaction: discord.Interaction) -> Iterator[None]:
    deferral = interaction.extras[_KEY] = Deferral(interaction)
    try:
        yield
    finally:
        deferral.cancel()
        del interaction.extras[_KEY]  # or the two would wait for the garbage collector


def deferral_of(interaction: discord.Interaction) -> Deferral:
    deferral: Deferral = interaction.extras[_KEY]
    return deferral
