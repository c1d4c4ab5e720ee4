"""Getting a game's state onto its message.

The database is the truth and a message is a view of it. Every change leaves a redraw pending in
the database, which is called off only once Discord has confirmed the edit. An interaction is
answered with the state itself if that can be done in time. Everything else is a redraw.
"""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

import discord

from blackjack.errors import OutcomeUnknownError
from blackjack.house.live import repair
from blackjack.house.live.repair import Posted
from blackjack.house.live.requests import Command, Opened
from blackjack.house.live.snapshot import Snapshot
from blackjack.house.tables.opening import go_private
from blackjack.house.transaction import Transaction
from blackjack.values.due import DueGame

from ..dispatch import replies
from ..dispatch.deferral import FIRST_ANSWER_SECONDS, deferral_of
from ..dispatch.directory import Directory
from ..dispatch.failures import BLOCKED, DISCORD_FAILURES, NOT_ANSWERABLE
from ..dispatch.interactions import command_of, guild_of
from ..dispatch.post_limit import PostLimit
from ..dispatch.replies import NO_MENTIONS, in_time
from ..services import Services, now
from .confirmations import Confirmations
from .drawing import Drawings
from .edit_locks import EditLock, EditLocks
from .queues import ChannelQueues
from .redraws import Redraws
from .reminders import Reminders
from .requests import Requests
from .roles import Roles
from .routes import Routes

P = ParamSpec("P")
T = TypeVar("T")

PUBLIC_POSTS_A_MINUTE = 6  # that one member can ask for in a server


class _BlockedError(Exception):
    """AutoMod has refused the edit that was to answer a press, which can still be answered."""


class Display:
    def __init__(self, client: discord.Client, services: Services, directory: Directory) -> None:
        self._requests = requests = Requests(client)
        listener = services.house.listener
        self._services = services
        self._locks = EditLocks()
        self._post_limit = PostLimit(PUBLIC_POSTS_A_MINUTE)
        self.drawings = Drawings(directory, services.metrics)
        routes = Routes(client, requests, self.drawings)
        self.reminders = Reminders(services, routes, directory)
        self.roles = Roles(client, services.house, requests)
        self.confirmations = Confirmations(now, on_news=lambda: listener.on_change())
        self.queues = ChannelQueues(services, requests, self._redraw_if_behind)
        self._redraws = Redraws(services, routes, self.drawings, self.confirmations, self.reminders)

    async def close(self) -> None:
        await self._requests.close()

    async def post(
        self,
        interaction: discord.Interaction,
        operation: Callable[Concatenate[Transaction, Command, P], Opened],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Opened:
        """Run a command's transaction, answer it with a new message, and retire the old one."""
        await deferral_of(interaction).expect_a_message()
        house = self._services.house.once_for(interaction.id)
        poster = (interaction.guild_id, interaction.user.id)
        with self._unanswered(interaction):
            with self._post_limit.spend(poster) as again_at:
                command = command_of(interaction)._replace(no_public_post_until=again_at)
                opened = await house.run(guild_of(interaction), operation, command, *args, **kwargs)
            game = opened.snapshot
            if not again_at and (game.is_private or interaction.guild_id is None):
                self._post_limit.give_back(poster)
            posted = await self._send_as_answer(interaction, game)
        with self._locks.enter(game.game_id) as edit_lock:
            async with edit_lock.mutex:
                if posted and edit_lock.shown is None:
                    edit_lock.shown = (game.version, posted.message_id)
                await self._redraws.redraw(
                    game.guild_id, game.game_id, edit_lock, posted, opened.left_behind
                )
        return opened

    async def update(
        self, interaction: discord.Interaction, game_id: int, pressing: Awaitable[Snapshot | None]
    ) -> None:
        """Run a press's transaction, and answer by updating the pressed message: one request.

        If the transaction gives None, the press is left for the caller to answer.
        """
        try:
            await self._update(interaction, game_id, pressing)
        except _BlockedError:
            await self.post(interaction, go_private, game_id)

    async def _update(
        self, interaction: discord.Interaction, game_id: int, pressing: Awaitable[Snapshot | None]
    ) -> None:
        with self._locks.enter(game_id) as edit_lock:
            with self._unanswered(interaction):
                try:
                    game = await pressing
                except OutcomeUnknownError:
                    # Its token may be stored, so that must lead to the table and not to an apology.
                    await _defer(interaction)
                    raise
                if game is None:
                    return
                is_done = await self._update_as_answer(
                    interaction, edit_lock.newest(game), edit_lock
                )
            if not is_done:
                async with edit_lock.mutex:
                    await self._redraws.redraw(game.guild_id, game_id, edit_lock)

    async def redraw(self, guild_id: int, game_id: int) -> None:
        """Show a change that no interaction is answered with, ahead of its channel's queue."""
        with self._locks.enter(game_id) as edit_lock:
            async with edit_lock.mutex:
                await self._redraws.redraw(guild_id, game_id, edit_lock)

    async def _redraw_if_behind(self, due: DueGame) -> None:
        shown = self.confirmations.latest(due.game_id)
        if await self._services.house.run(due.guild_id, repair.is_behind, due.game_id, shown):
            await self.redraw(due.guild_id, due.game_id)

    async def _send_as_answer(
        self, interaction: discord.Interaction, game: Snapshot
    ) -> Posted | None:
        """Answer with a new post, and return that if Discord has confirmed it."""
        drawing = self.drawings.make(game)

        async def send(view: discord.ui.LayoutView, files: list[discord.File]) -> Posted | None:
            message_id, is_the_answer, is_private = await replies.send(
                interaction,
                is_private=game.is_private,
                seconds=FIRST_ANSWER_SECONDS,
                view=view,
                files=files,
            )
            if message_id is None:
                return None
            return Posted(interaction.id, message_id, is_the_answer, is_private)

        try:
            return await self.drawings.send(drawing, send)
        except DISCORD_FAILURES as error:
            await self._defer_after(error, interaction, game, as_new_message=True)
            return None

    async def _update_as_answer(
        self, interaction: discord.Interaction, game: Snapshot, edit_lock: EditLock
    ) -> bool:
        """Answer by editing the pressed post. Return whether that leaves no redraw to do."""

        async def send(view: discord.ui.LayoutView, files: list[discord.File]) -> None:
            # A retry by discord.py is safe here, as the edit lock is held.
            edit = partial(interaction.response.edit_message, allowed_mentions=NO_MENTIONS)
            await in_time(edit(view=view, attachments=files), FIRST_ANSWER_SECONDS)

        pressed_id = interaction.message and interaction.message.id
        async with edit_lock.mutex:
            game = edit_lock.newest(game)
            if not await deferral_of(interaction).call_off():
                return False
            if not pressed_id or pressed_id != game.message_id:
                await self._defer_after(None, interaction, game)
                return False
            try:
                edit_lock.shown = None
                await self.drawings.send(self.drawings.make(game), send)
            except DISCORD_FAILURES as error:
                if isinstance(error, discord.HTTPException) and error.code == BLOCKED:
                    raise _BlockedError from None
                await self._defer_after(error, interaction, game)
                return False
            self._redraws.note_shown(game, pressed_id, edit_lock)
            return not game.has_older_posts

    async def _defer_after(
        self,
        error: Exception | None,
        interaction: discord.Interaction,
        game: Snapshot,
        *,
        as_new_message: bool = False,
    ) -> None:
        """Defer the interaction, so that its token works and a late answer can no longer land."""
        if error:
            self._redraws.note_failure(game.game_id, error)
        if isinstance(error, discord.HTTPException) and error.code in NOT_ANSWERABLE:
            return
        try:
            await _defer(interaction, ephemeral=game.is_private, thinking=as_new_message)
        except DISCORD_FAILURES as failure:
            self._redraws.note_failure(game.game_id, failure)

    @contextmanager
    def _unanswered(self, interaction: discord.Interaction) -> Iterator[None]:
        self._redraws.unanswered.add(interaction.token)
        try:
            yield
        finally:
            self._redraws.unanswered.discard(interaction.token)


async def _defer(interaction: discord.Interaction, **how: bool) -> None:
    if await deferral_of(interaction).call_off():
        await in_time(interaction.response.defer(**how), FIRST_ANSWER_SECONDS)
