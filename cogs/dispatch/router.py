"""Where every command and press comes in: limits, routing, and an answer whatever goes wrong."""

import asyncio
import inspect
import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import Any

import aiohttp
import discord

from blackjack.errors import DatabaseUnavailableError, OutcomeUnknownError
from blackjack.house.live.refusals import GameOver, RolledBack
from blackjack.house.refusal import Refusal, UnknownButton
from blackjack.house.tables.voiding import void_game
from blackjack.house.transaction import AlreadyServed
from blackjack.odds.coach import CoachBusyError, CoachFailedError

from ..services import Services, now
from ..views.apologies import Apology
from ..views.ids import parse_id
from ..views.language import ENGLISH
from ..views.payload import Payload
from ..views.refusals import refusal_text
from .deferral import deferring_if_slow
from .directory import Directory
from .failures import DISCORD_FAILURES, EXPIRED, describe, is_about_the_content, is_refusal
from .interactions import DIRECTORY, guild_of, is_on_its_message, language_of, pressed_id
from .lateness import Lateness
from .replies import reply_privately, rewrite

log = logging.getLogger(__name__)

BURST = 40
BURST_SECONDS = 4
MAX_IN_FLIGHT = 500

# After these, a member may have been kept from their turn.
_UNSERVED = (Apology.RESTARTING, Apology.OVERLOAD, Apology.DATABASE_BUSY, Apology.OUTCOME_UNKNOWN)


class Router:
    def __init__(
        self, services: Services, directory: Directory, on_unserved: Callable[[int], None]
    ) -> None:
        self._directory = directory
        self._on_unserved = on_unserved
        self._services = services
        self._metrics = services.metrics
        self._routes: dict[str, Callable[..., Awaitable[None]]] = {}
        self._lateness = Lateness()
        self._in_flight: set[asyncio.Task[Any] | None] = set()
        self._closed = False
        self._recent: Counter[int] = Counter()
        self._recent_since = 0.0

    def route(self, name: str, handler: Callable[..., Awaitable[None]]) -> None:
        """Send a button's presses to `handler`, with the numbers in its id as arguments."""
        self._routes[name] = handler

    async def press(self, interaction: discord.Interaction) -> None:
        name, numbers = parse_id(pressed_id(interaction)) or ("", [])
        handler = self._routes.get(name)

        async def handle() -> None:
            if handler is None or not _takes(handler, interaction, *numbers):
                raise UnknownButton
            try:
                await handler(interaction, *numbers)
            except RolledBack as proof:
                if not is_on_its_message(interaction):  # or a forged id could undo a bad hand
                    raise UnknownButton from None
                log.warning(
                    "Game %d is ended, as the database has gone back in time", proof.game_id
                )
                await self._services.house.run(guild_of(interaction), void_game, proof.game_id)
                await _replace_message(interaction, proof)
                raise
            except GameOver as over:
                await _replace_message(interaction, over)
                raise

        await self.serve(interaction, handle)

    async def command_failed(self, interaction: discord.Interaction, error: Exception) -> None:
        """Answer a command that failed before its code ran, as one that Discord has cached may."""

        async def fail() -> None:
            raise error

        await self.serve(interaction, fail)

    async def serve(
        self, interaction: discord.Interaction, handle: Callable[[], Awaitable[None]]
    ) -> None:
        interaction.extras[DIRECTORY] = self._directory
        self._lateness.note_arrival(interaction)
        self._services.house.discord_clock.set(interaction.created_at.timestamp())
        with self._metrics.seconds.time(), deferring_if_slow(interaction):
            answer: Refusal | Apology | None
            result, answer = "limited", self._turn_away(interaction.user.id)
            self._in_flight.add(asyncio.current_task())
            try:
                if not answer:
                    result, answer = await self._attempt(handle)
                if answer in _UNSERVED:
                    self._on_unserved(guild_of(interaction))
                if answer:
                    await self._answer(interaction, answer)
            except DISCORD_FAILURES as error:
                self._note_failure(error)
                if not is_refusal(error):
                    self._on_unserved(guild_of(interaction))
            finally:
                self._in_flight.discard(asyncio.current_task())
                self._lateness.note_end(interaction)
                self._metrics.interactions.labels(result).inc()

    async def close(self) -> None:
        """Take nothing new, and finish what has begun. If this is cancelled, so is that."""
        self._closed = True
        await asyncio.gather(*filter(None, self._in_flight), return_exceptions=True)

    def _turn_away(self, member_id: int) -> Apology | None:
        if self._closed:
            return Apology.RESTARTING
        if not 0 <= now() - self._recent_since < BURST_SECONDS:
            self._recent_since = now()
            self._recent.clear()
        self._recent[member_id] += 1
        if self._recent[member_id] > BURST:
            return Apology.FLOOD
        if len(self._in_flight) >= MAX_IN_FLIGHT:
            return Apology.OVERLOAD
        return None

    async def _attempt(
        self, handle: Callable[[], Awaitable[None]]
    ) -> tuple[str, Refusal | Apology | None]:
        """Run a handler. Return how it went, and what is left to tell the member."""
        try:
            await handle()
        except Refusal as refusal:
            return "refused", refusal
        except AlreadyServed:
            return "refused", None
        except (CoachBusyError, CoachFailedError):
            return "unavailable", Apology.COACH_BUSY
        except DatabaseUnavailableError as error:
            log.warning("The database is unavailable: %s", error)
            if isinstance(error, OutcomeUnknownError):
                return "unavailable", Apology.OUTCOME_UNKNOWN
            return "unavailable", Apology.DATABASE_BUSY
        except (discord.HTTPException, aiohttp.ClientError, TimeoutError) as error:
            self._note_failure(error)
            is_too_late = isinstance(error, discord.HTTPException) and error.code == EXPIRED
            return "failed", None if is_too_late else Apology.UNEXPECTED
        except Exception:
            log.exception("An interaction failed")
            return "failed", Apology.UNEXPECTED
        return "done", None

    async def _answer(self, interaction: discord.Interaction, answer: Refusal | Apology) -> None:
        """Tell the member. If the answer cannot be worded, or Discord refuses it, apologise."""
        try:
            await reply_privately(interaction, _in_words(answer, interaction))
            return
        except DISCORD_FAILURES as error:
            if not is_about_the_content(error):
                raise
            self._note_failure(error)
        except Exception:
            log.exception("Could not word %r", answer)
        await reply_privately(interaction, ENGLISH.say(Apology.UNEXPECTED.value))

    def _note_failure(self, error: Exception) -> None:
        self._metrics.discord_failures.inc()
        log.warning("Discord did not take an answer: %s", describe(error))


def _takes(handler: Callable[..., object], *arguments: object) -> bool:
    try:
        inspect.signature(handler).bind(*arguments)
    except TypeError:
        return False
    return True


async def _replace_message(interaction: discord.Interaction, ending: Refusal) -> None:
    """Put the reason in place of the pressed message, whose buttons can never work again."""
    text = refusal_text(ending, language_of(interaction))
    await rewrite(interaction, content=None, attachments=[], view=Payload(text).view())


def _in_words(answer: Refusal | Apology, interaction: discord.Interaction) -> str:
    language = language_of(interaction)
    if isinstance(answer, Apology):
        return language.say(answer.value)
    return refusal_text(answer, language)
