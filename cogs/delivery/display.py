"""Getting a game's state onto its message, and repairing that when Discord fails.

The database is the truth and a message is a view of it. Every change leaves a redraw pending in
the database, which is called off only once Discord has confirmed the edit.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from io import BytesIO
from typing import Any, TypeVar

import discord

from blackjack.house.games import messages
from blackjack.house.games.opening import Opened
from blackjack.house.games.snapshot import Snapshot
from blackjack.picture.table import render
from blackjack.store.due import Shown
from cogs.delivery.lanes import Lane, Lanes
from cogs.delivery.reminders import delete_reminder
from cogs.dispatch.interactions import DISCORD_FAILURES
from cogs.services import Services
from cogs.views.game_message import game_payload, moved_text
from cogs.views.language import ENGLISH

log = logging.getLogger(__name__)

T = TypeVar("T")

ANSWER_TIMEOUT_SECONDS = 4  # discord.py would go on retrying an interaction that has expired

_GONE = (10003, 10008)
_MISSING_PERMISSIONS = 50013
_TOO_MANY_EDITS = 30046


class Display:
    def __init__(self, client: discord.Client, services: Services) -> None:
        self.lanes = Lanes(self._lane_emptied)
        self.confirmed: dict[int, Shown] = {}  # until the timer writes them down
        self._client = client
        self._services = services

    async def post(self, interaction: discord.Interaction, opened: Opened) -> None:
        """Answer `/blackjack` with a new message, and retire the game's old one."""
        game = opened.snapshot

        async def answer(**parts: Any) -> int | None:
            async with asyncio.timeout(ANSWER_TIMEOUT_SECONDS):
                return (await interaction.response.send_message(**parts)).message_id

        try:
            message_id = await self._send(game, answer, "files")
            message_id = message_id or (await interaction.original_response()).id
        except DISCORD_FAILURES as error:
            self._note_failure(game, error)
            message_id = (await self._send(game, self._channel(game).send, "files")).id
        async with self.lanes.enter(game.guild_id, game.game_id):
            await self._move_to(game, message_id, opened.left_behind)

    async def answer(self, interaction: discord.Interaction, game: Snapshot, lane: Lane) -> None:
        """Answer a press by updating the message that was pressed: one request."""
        assert interaction.message is not None

        async def update(**parts: Any) -> None:
            async with asyncio.timeout(ANSWER_TIMEOUT_SECONDS):
                await interaction.response.edit_message(**parts)

        lane.shown = None
        try:
            if game.message_id in (interaction.message.id, None):
                await self._send(game, update, "attachments")
                await self._shown(game, lane)
                return
            await update(**_moved(game, game.message_id))
        except DISCORD_FAILURES as error:
            self._note_failure(game, error)
        await self.edit(game, lane)

    async def redraw(self, guild_id: int, game_id: int) -> None:
        async with self.lanes.enter(guild_id, game_id) as lane:
            if game := await self._services.house.run(guild_id, messages.current, game_id):
                await self.edit(game, lane)

    async def edit(self, game: Snapshot, lane: Lane) -> None:
        """Update the message through its channel, which needs no interaction."""
        if game.message_id is None:
            return
        lane.shown = None
        try:
            await self._edit_or_replace(game, game.message_id, lane)
        except Exception as error:
            self._note_failure(game, error)
            record = self._services.record
            if isinstance(error, discord.HTTPException) and _is_refusal(error):
                await record(game.guild_id, messages.out_of_reach, game, gone=error.code in _GONE)
                await delete_reminder(self._client, self._services, game)
            else:
                await record(game.guild_id, messages.retry_later, game.game_id)

    async def _edit_or_replace(self, game: Snapshot, message_id: int, lane: Lane) -> None:
        try:
            await self._send(game, self._message(game, message_id).edit, "attachments")
        except discord.HTTPException as error:
            if error.code != _TOO_MANY_EDITS:
                raise
            posted = await self._send(game, self._channel(game).send, "files")
            await self._move_to(game, posted.id)
        else:
            await self._shown(game, lane)

    async def _send(self, game: Snapshot, request: Callable[..., Awaitable[T]], files: str) -> T:
        """`files` is the request's own name for its list of files."""
        content, view, picture = game_payload(game, ENGLISH)
        parts: dict[str, Any] = {"content": content, "view": view}
        if picture and (png := await self._services.paint(partial(render, picture.scene))):
            file = discord.File(BytesIO(png), "table.png", description=picture.alt_text)
            try:
                return await request(**parts, **{files: [file]})
            except discord.Forbidden as error:
                if error.code != _MISSING_PERMISSIONS:
                    raise
        return await request(**parts, **{files: []})

    async def _shown(self, game: Snapshot, lane: Lane) -> None:
        if game.message_id is not None:
            lane.shown = Shown(game.version, game.message_id)
        await delete_reminder(self._client, self._services, game)

    async def _move_to(
        self, game: Snapshot, message_id: int, left_behind: Snapshot | None = None
    ) -> None:
        old_id = await self._services.record(game.guild_id, messages.posted, game, message_id)
        if old_id is None:
            return
        changes = _moved(game, max(old_id, message_id), left_behind)
        try:
            await self._message(game, old_id).edit(**changes)
        except DISCORD_FAILURES as error:
            self._note_failure(game, error)  # its buttons still work, and retire it when pressed

    def _lane_emptied(self, guild_id: int, game_id: int, lane: Lane) -> None:
        if lane.overtaken:  # nobody knows which edit Discord applied last
            self.confirmed.pop(game_id, None)
            self._services.spawn(self.redraw(guild_id, game_id))
        elif lane.shown:
            self.confirmed[game_id] = lane.shown
        self._services.house.watcher.notify()

    def _channel(self, game: Snapshot) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(game.channel_id)

    def _message(self, game: Snapshot, message_id: int) -> discord.PartialMessage:
        return self._channel(game).get_partial_message(message_id)

    def _note_failure(self, game: Snapshot, error: Exception) -> None:
        self._services.metrics.discord_failures.inc()
        unexpected = None if isinstance(error, DISCORD_FAILURES) else error
        log.warning("Could not show game %d: %r", game.game_id, error, exc_info=unexpected)


def _is_refusal(error: discord.HTTPException) -> bool:
    """Refusals are never retried: enough of them get the bot's address banned."""
    return error.status < 500 and error.status != 429


def _moved(game: Snapshot, message_id: int, left_behind: Snapshot | None = None) -> dict[str, Any]:
    changes = {"content": moved_text(game, message_id, ENGLISH, left_behind), "view": None}
    return changes if left_behind else changes | {"attachments": []}
