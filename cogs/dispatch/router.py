"""Where every command and press comes in: limits, routing, and an answer whatever goes wrong."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from enum import StrEnum
from typing import Any

import aiohttp
import discord

from blackjack.house.games.press import GameOver
from blackjack.house.refusal import Refusal
from blackjack.odds.coach import CoachBusyError
from blackjack.store.errors import DatabaseUnavailableError, OutcomeUnknownError
from cogs.dispatch.interactions import DISCORD_FAILURES, tell
from cogs.metrics import Metrics
from cogs.services import now
from cogs.views.ids import parse_id

log = logging.getLogger(__name__)

BURST = 40
BURST_SECONDS = 4
MAX_IN_FLIGHT = 500

_APOLOGY = (
    "Sorry, something went wrong on my side. A move either counts in full or not at all: "
    "`/blackjack` shows where you stand."
)


class Router:
    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics
        self._routes: dict[str, Callable[..., Awaitable[None]]] = {}
        self._in_flight = 0
        self._closed = False
        self._recent: Counter[int] = Counter()
        self._recent_since = 0.0

    def route(self, name: StrEnum, handler: Callable[..., Awaitable[None]]) -> None:
        """`handler` gets the interaction, and then the numbers in the button's id."""
        self._routes[name] = handler

    async def press(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data
        name, numbers = parse_id(data["custom_id"]) or ("", [])
        handler = self._routes.get(name, _unknown_button)

        async def handle() -> None:
            try:
                await handler(interaction, *numbers)
            except GameOver:
                await interaction.response.edit_message(view=None)
                raise

        await self.serve(interaction, handle)

    async def serve(
        self, interaction: discord.Interaction, handle: Callable[[], Awaitable[None]]
    ) -> None:
        with self._metrics.seconds.time():
            result, answer = "limited", self._turn_away(interaction.user.id)
            self._in_flight += 1
            try:
                if not answer:
                    result, answer = await self._attempt(handle)
                if answer:
                    await tell(interaction, answer)
            except DISCORD_FAILURES as error:
                self._note_failure(error)
            finally:
                self._in_flight -= 1
                self._metrics.interactions.labels(result).inc()

    async def close(self) -> None:
        """Take nothing new, and finish what has begun."""
        self._closed = True
        while self._in_flight:  # noqa: ASYNC110
            await asyncio.sleep(0.02)

    def _turn_away(self, member_id: int) -> str:
        if self._closed:
            return "The bot is restarting, and your game is safe. Try again in a moment."
        if not 0 <= now() - self._recent_since < BURST_SECONDS:
            self._recent_since = now()
            self._recent.clear()
        self._recent[member_id] += 1
        if self._recent[member_id] > BURST:
            return "That is a lot of presses. Wait a few seconds, then try again."
        if self._in_flight >= MAX_IN_FLIGHT:
            return "The bot is very busy, so nothing was changed. Try again in a moment."
        return ""

    async def _attempt(self, handle: Callable[[], Awaitable[None]]) -> tuple[str, str]:
        """How it went, and what is left to tell the member."""
        try:
            await handle()
        except Refusal as refusal:
            return "refused", str(refusal)
        except CoachBusyError:
            return "unavailable", "The coach is busy. Try again in a moment."
        except DatabaseUnavailableError as error:
            log.warning("The database is unavailable: %s", error)
            if isinstance(error, OutcomeUnknownError):
                return "unavailable", (
                    "The database has not confirmed that. It counts once or not at all: "
                    "try again in a moment to see which."
                )
            return "unavailable", "The database is busy, so nothing was changed. Try again shortly."
        except (discord.HTTPException, aiohttp.ClientError) as error:
            self._note_failure(error)
            is_too_late = isinstance(error, discord.NotFound)
            return "failed", "" if is_too_late else _APOLOGY
        except Exception:
            log.exception("An interaction failed")
            return "failed", _APOLOGY
        return "done", ""

    def _note_failure(self, error: Exception) -> None:
        self._metrics.discord_failures.inc()
        log.warning("Discord did not take an answer: %s", error)


async def _unknown_button(interaction: discord.Interaction, *_: int) -> None:
    raise Refusal("This button is not one that I know. Start a game with `/blackjack`.")
