"""Mentions. Edits notify nobody, and Components V2 without words, so each is a plain message."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from blackjack.house.live import reminders
from blackjack.house.live.reminders import Reminder, Summons
from blackjack.house.live.snapshot import Snapshot

from ..dispatch.directory import Directory
from ..dispatch.failures import DISCORD_FAILURES, describe, is_refusal
from ..services import Services
from ..views.games import reminder_text, summons_text
from .routes import Routes, mentioning

log = logging.getLogger(__name__)

T = TypeVar("T")

RETRY_SECONDS = 2
MENTIONS_A_MESSAGE = 70  # of up to 25 characters each, within the 2,000 that a message can have


class Reminders:
    def __init__(self, services: Services, routes: Routes, directory: Directory) -> None:
        self._directory = directory
        self._services = services
        self._house = services.house
        self._routes = routes
        self._being_deleted: set[int] = set()

    async def send(self, reminder: Reminder) -> None:
        game = reminder.game
        send = partial(
            self._routes.send,
            game.channel_id,
            nonce=game.game_id ^ int(game.deadline),
            content=reminder_text(reminder, self._directory.language(game.locale, game.guild_id)),
            allowed_mentions=mentioning(reminder.member_ids),
        )
        if sent_id := await _with_one_retry(send):
            spent_id = await self._house.run(game.guild_id, reminders.note_sent, reminder, sent_id)
            if spent_id:
                await _with_one_retry(partial(self._routes.delete, game.channel_id, spent_id))

    async def summon(self, summons: Summons) -> None:
        """Mention the members. After a passing failure, the game's clock asks again."""
        game, member_ids = summons.game, summons.member_ids
        language = self._directory.language(game.locale, game.guild_id)
        try:
            for first in range(0, len(member_ids), MENTIONS_A_MESSAGE):
                some = member_ids[first : first + MENTIONS_A_MESSAGE]
                await self._routes.send_or_follow_up(
                    game.channel_id,
                    summons.tokens,
                    nonce=game.game_id ^ some[0],  # so a second try mentions nobody twice
                    content=summons_text(game, some, language),
                    allowed_mentions=mentioning(some),
                )
        except DISCORD_FAILURES as error:
            log.info("Could not mention the members of game %d: %s", game.game_id, describe(error))
            if not is_refusal(error):
                return
        await self._house.run(game.guild_id, reminders.note_summoned, summons)

    def delete_if_spent(self, game: Snapshot) -> None:
        if (spent_id := game.spent_reminder_id) and spent_id not in self._being_deleted:
            self._being_deleted.add(spent_id)
            self._services.spawn(self._delete(game, spent_id))

    async def _delete(self, game: Snapshot, spent_id: int) -> None:
        try:
            await _with_one_retry(partial(self._routes.delete, game.channel_id, spent_id))
            await self._house.run(game.guild_id, reminders.note_deleted, game.game_id, spent_id)
        finally:
            self._being_deleted.remove(spent_id)


async def _with_one_retry(request: Callable[[], Awaitable[T]]) -> T | None:
    for is_last_try in (False, True):
        try:
            return await request()
        except DISCORD_FAILURES as error:
            if is_last_try or is_refusal(error):
                log.info("Could not send or delete a reminder: %s", describe(error))
                break
            await asyncio.sleep(RETRY_SECONDS)
    return None
