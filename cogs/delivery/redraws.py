"""Bringing a game's messages into line with the database, from whatever state they are in."""

import logging

import discord

from blackjack.errors import DatabaseUnavailableError
from blackjack.house import games
from blackjack.house.live import repair
from blackjack.house.live.message import Post
from blackjack.house.live.repair import Destination, Posted
from blackjack.house.live.snapshot import Snapshot

from ..dispatch.failures import DISCORD_FAILURES, GONE, TOO_MANY_EDITS, describe, is_refusal
from ..services import Services
from .confirmations import Confirmations
from .drawing import Drawings
from .edit_locks import EditLock
from .reminders import Reminders
from .routes import ChannelBusyError, NoRouteError, Routes

log = logging.getLogger(__name__)

MAX_STEPS = 12  # then the pending redraw takes over


class Redraws:
    def __init__(
        self,
        services: Services,
        routes: Routes,
        drawings: Drawings,
        confirmations: Confirmations,
        reminders: Reminders,
    ) -> None:
        self.unanswered: set[str] = set()  # tokens that do not work yet
        self._services = services
        self._house = services.house
        self._routes = routes
        self._drawings = drawings
        self._confirmations = confirmations
        self._reminders = reminders
        self._next_edit_at: dict[int, float] = {}  # by game, for those whose edits are paced

    async def redraw(
        self,
        guild_id: int,
        game_id: int,
        edit_lock: EditLock,
        posted: Posted | None = None,
        left_behind: Snapshot | None = None,
    ) -> None:
        """Show the newest state on the live message, and retire the others. Hold the edit lock.

        The move stands whatever happens here, so no failure is raised: a redraw stays pending.
        """
        try:
            try:
                await self._take_steps(guild_id, game_id, edit_lock, posted, left_behind)
            except ChannelBusyError:
                await self._house.run(guild_id, repair.retry_later, game_id, 0)
            except DatabaseUnavailableError:
                raise
            except Exception as error:
                seconds = self.note_failure(game_id, error)
                await self._house.run(guild_id, repair.note_failed_edit, game_id, seconds)
        except DatabaseUnavailableError as error:
            log.warning("Could not redraw game %d: %s", game_id, error)

    def note_shown(self, game: Snapshot, message_id: int, edit_lock: EditLock) -> None:
        edit_lock.shown = (game.version, message_id)
        if game.seconds_between_edits:
            paced = {
                each: at for each, at in self._next_edit_at.items() if at > self._house.clock()
            }
            self._next_edit_at = paced | {
                game.game_id: self._house.clock() + game.seconds_between_edits
            }
        self._confirmations.confirm(game, message_id, has_more_to_do=game.has_older_posts)
        self._reminders.delete_if_spent(game)

    def note_failure(self, game_id: int, error: Exception) -> float:
        """Log a failed request, and return how many seconds to wait before the next try."""
        self._services.metrics.discord_failures.inc()
        unexpected = None if isinstance(error, DISCORD_FAILURES) else error
        log.warning("Could not show game %d: %s", game_id, describe(error), exc_info=unexpected)
        return self._confirmations.note_failure(game_id, error)

    async def _take_steps(
        self,
        guild_id: int,
        game_id: int,
        edit_lock: EditLock,
        posted: Posted | None,
        left_behind: Snapshot | None,
    ) -> None:
        """Bring the posts up to date, reading the newest state again before each request."""
        for _ in range(MAX_STEPS):
            target = await self._house.run(guild_id, games.destination, game_id, posted)
            if target is None or self._is_being_answered(target):
                return  # that answer carries on from here
            game, message_id = edit_lock.newest(target.game), target.live.id
            if game is not target.game:
                return  # likewise: a press has been committed since
            if message_id is None or edit_lock.shown != (game.version, message_id):
                if (
                    message_id
                    and (too_soon := self._next_edit_at.get(game_id, 0) - self._house.clock()) > 0
                ):
                    await self._house.run(guild_id, repair.retry_later, game_id, too_soon)
                    return
                posted = await self._show(target, edit_lock)
                if message_id is None or edit_lock.shown is None:
                    continue
            self.note_shown(game, message_id, edit_lock)
            if not game.has_older_posts:
                return
            for post in target.posts[:-1]:
                await self._retire(game, post, message_id, left_behind)
            if self._confirmations.awaits_recheck(game_id):
                return  # a late edit may yet put their buttons back, so they are retired again then
            for post in target.posts[:-1]:
                await self._house.run(guild_id, repair.forget_post, game_id, post.key)
            posted = None

    def _is_being_answered(self, target: Destination) -> bool:
        return any(token.value in self.unanswered for post in target.posts for token in post.tokens)

    async def _show(self, target: Destination, edit_lock: EditLock) -> Posted | None:
        """Edit or send the live post. Return its id, if that was not known."""
        game, live = target.game, target.live
        was_asked_for_last = all((post.id or 0) < live.key for post in target.posts)
        # With no token, only sending it again can tell whether an earlier try has landed.
        may_send = was_asked_for_last or not live.tokens
        edit_lock.shown = None
        try:
            drawing = self._drawings.make(game)
            delivered = await self._routes.show(game, drawing, live, may_send=may_send)
        except NoRouteError:
            await self._house.run(game.guild_id, repair.could_not_show, target, gone=False)
            return None
        except discord.HTTPException as error:
            if error.code == TOO_MANY_EDITS:
                await self._house.run(game.guild_id, repair.replace_post, target)
            elif is_refusal(error):
                self.note_failure(game.game_id, error)
                is_gone = error.code in GONE
                await self._house.run(game.guild_id, repair.could_not_show, target, gone=is_gone)
                self._reminders.delete_if_spent(game)
            else:
                raise
            return None
        if delivered is None:
            await self._house.run(game.guild_id, repair.forget_post, game.game_id, live.key)
            return None
        if delivered.was_edited:
            edit_lock.shown = (game.version, delivered.message_id)
        return None if live.id else Posted(live.key, *delivered)

    async def _retire(
        self, game: Snapshot, post: Post, live_id: int, left_behind: Snapshot | None
    ) -> None:
        """Leave a result on an older post that holds one, and delete any other."""
        try:
            if left_behind and left_behind.message_id == post.id:
                drawing = self._drawings.make_left_behind(left_behind, game, live_id)
                await self._routes.leave_behind(game, drawing, post)
            else:
                await self._routes.delete_post(game, post)
        except discord.HTTPException as error:
            if not is_refusal(error):
                raise
            if error.code not in GONE:
                self.note_failure(game.game_id, error)  # a press on it will retire it after all
