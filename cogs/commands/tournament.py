"""`/tournament`, and the buttons on its message.

Those are answered privately, so that no number of presses can edit the message too often.
"""

import discord
from discord import app_commands
from discord.app_commands import Range

from blackjack.engine.chips import TENTHS
from blackjack.house.live.refusals import PostingTooOften
from blackjack.house.tournaments import entry, hosting, schedule
from blackjack.house.tournaments.actions import TournamentAction
from blackjack.house.tournaments.refusals import (
    CancellingNeedsConfirming,
    MayStandBy,
    WithdrawingNeedsConfirming,
)
from blackjack.house.tournaments.terms import (
    DEFAULT_ROUNDS,
    MAX_MINUTES,
    MAX_ROUNDS,
    MIN_ROUNDS,
    Terms,
)
from blackjack.house.tournaments.typed_times import MAX_TIME_LENGTH, TypedTime

from ..dispatch.interactions import (
    command_of,
    is_manager,
    language_of,
    member_of,
    press_of,
    server_of,
)
from ..dispatch.post_limit import PostLimit
from ..dispatch.replies import reply_privately, rewrite
from ..services import now
from ..views.catalogues import language_for
from ..views.notation import time_words
from ..views.refusals import refusal_text
from ..views.tournament import replies as views
from ..views.tournament.series import begun_text
from .base import Cog, for_servers, served


class Tournaments(Cog):
    def set_up(self) -> None:
        self.router.route(TournamentAction.ENTER, self._enter)
        self.router.route(TournamentAction.WITHDRAW, self._withdraw)
        self.router.route(TournamentAction.START, self._start)
        self.router.route(TournamentAction.CANCEL, self._cancel)
        self.router.route(TournamentAction.PLAY, self._play)
        self._posts = PostLimit()

    @app_commands.command(
        description="Open a tournament in this channel, or bring its message back."
    )
    @app_commands.describe(
        rounds="Rounds in the qualifier, and in the final. 10, if left out.",
        starts_in="Minutes for signing up. 5, if left out.",
        at="When it starts, in the server's time zone: 20:00, fri 8pm. Up to a week ahead.",
        weekly="Repeat it every week, at that time. Needs Manage Server.",
        prize="Chips that the house pays the winner. Needs Manage Server.",
    )
    @for_servers
    @served
    async def tournament(
        self,
        interaction: discord.Interaction,
        rounds: Range[int, MIN_ROUNDS, MAX_ROUNDS] = DEFAULT_ROUNDS,
        starts_in: Range[int, 1, MAX_MINUTES] | None = None,
        at: Range[str, 1, MAX_TIME_LENGTH] | None = None,
        weekly: bool = False,
        prize: Range[int, 0] = 0,
    ) -> None:
        typed = TypedTime(at, time_words(language_for(interaction.locale.value))) if at else None
        terms = Terms(rounds, starts_in, prize * TENTHS, typed)
        await (self._begin_series if weekly else self._open)(interaction, terms)

    async def _begin_series(self, interaction: discord.Interaction, terms: Terms) -> None:
        asked = (command_of(interaction), terms, is_manager(interaction))
        house = self.house.once_for(interaction.id)
        begun = await house.run(server_of(interaction), schedule.begin, *asked)
        await reply_privately(interaction, begun_text(begun, now(), language_of(interaction)))

    async def _open(self, interaction: discord.Interaction, terms: Terms) -> None:
        with self._posts.spend((server_of(interaction), interaction.user.id)) as again_at:
            if again_at and not member_of(interaction).is_moderator:
                raise PostingTooOften(again_at)
            opened = await self.display.post(
                interaction, hosting.open_tournament, terms, is_manager(interaction)
            )
        if opened.other_came_first and interaction.response.is_done():
            await reply_privately(interaction, views.one_a_channel_text(language_of(interaction)))

    async def _enter(self, interaction: discord.Interaction, game_id: int) -> None:
        await self._resume(interaction, game_id)
        guild_id, member = server_of(interaction), member_of(interaction)
        starts_at = await self.house.run(guild_id, entry.enter, member, game_id)
        await reply_privately(interaction, views.entered_text(starts_at, language_of(interaction)))

    async def _start(self, interaction: discord.Interaction, game_id: int) -> None:
        await self._resume(interaction, game_id)
        await self.house.run(server_of(interaction), hosting.start, member_of(interaction), game_id)
        await reply_privately(interaction, views.started_text(language_of(interaction)))

    async def _withdraw(self, interaction: discord.Interaction, game_id: int, is_sure: int) -> None:
        guild_id, member = server_of(interaction), member_of(interaction)
        language = language_of(interaction)
        await self._resume(interaction, game_id)
        try:
            await self.house.run(guild_id, entry.withdraw, member, game_id, bool(is_sure))
        except WithdrawingNeedsConfirming as question:
            buttons = views.withdrawing_buttons(game_id, language)
            await reply_privately(interaction, refusal_text(question, language), view=buttons)
        else:
            await _report(interaction, views.withdrawn_text(language))

    async def _cancel(self, interaction: discord.Interaction, game_id: int, is_sure: int) -> None:
        guild_id, member = server_of(interaction), member_of(interaction)
        language = language_of(interaction)
        await self._resume(interaction, game_id)
        try:
            await self.house.run(guild_id, hosting.cancel, member, game_id, bool(is_sure))
        except CancellingNeedsConfirming as question:
            buttons = views.cancelling_buttons(game_id, language)
            await reply_privately(interaction, refusal_text(question, language), view=buttons)
        else:
            await _report(interaction, views.cancelled_text(language))

    async def _play(self, interaction: discord.Interaction, game_id: int) -> None:
        await self._resume(interaction, game_id)
        try:
            await self.display.post(interaction, entry.play, game_id)
        except MayStandBy as reserve:
            guild_id, member = server_of(interaction), member_of(interaction)
            await self.house.run(guild_id, entry.stand_by, member, game_id)
            await reply_privately(interaction, refusal_text(reserve, language_of(interaction)))

    async def _resume(self, interaction: discord.Interaction, game_id: int) -> None:
        press = press_of(interaction, game_id, 0)
        if not press.is_on_a_private_message:
            await self.resume_if_paused(interaction, press)


async def _report(interaction: discord.Interaction, text: str) -> None:
    """Reply privately, or in place of the question if that is what was pressed."""
    if interaction.message and interaction.message.flags.ephemeral:
        await rewrite(interaction, content=text, view=None)
    else:
        await reply_privately(interaction, text)
