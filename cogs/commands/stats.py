"""`/stats` and `/leaderboard`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import discord
from discord import app_commands

from blackjack.house.chips.periods import Period
from blackjack.house.stats import leaderboards, summary
from blackjack.house.stats.leaderboards import Leaderboard, Ranking
from blackjack.house.stats.summary import MemberStats
from blackjack.odds.coach import CoachBusyError, CoachFailedError

from ..dispatch.interactions import guild_of, language_of, member_of, server_of, subject_of
from ..dispatch.post_limit import PostLimit
from ..dispatch.replies import reply_privately, rewrite, send
from ..views.coach.habits import habits_message
from ..views.ids import Button
from ..views.language import Language
from ..views.stats.leaderboards import leaderboard_buttons, leaderboard_text
from ..views.stats.summary import stats_payload
from .base import Cog, for_servers, served

_RANKINGS = [
    app_commands.Choice(name="net winnings" if by is Ranking.NET else by.value, value=by.value)
    for by in Ranking
]
_PERIODS = [app_commands.Choice(name=period.value, value=period.value) for period in Period]

_Message = tuple[str, discord.ui.View]


class Stats(Cog):
    def set_up(self) -> None:
        self.router.route(Button.PAGE, self._turn_page)
        self.router.route(Button.HABITS, self._habits)
        self.router.route(Button.OWN_STATS, self._own_stats)
        self._posts = PostLimit()

    @app_commands.command(description="Wins, accuracy, and how much was luck.")
    @app_commands.describe(member="Whose stats. Yours, if left out.")
    @served
    async def stats(
        self, interaction: discord.Interaction, member: discord.User | None = None
    ) -> None:
        who = subject_of(interaction, member)
        found = await self._stats_of(interaction, who.id)
        async with self._posting(interaction) as (is_private, language):
            are_own = who == interaction.user
            payload = stats_payload(who.display_name, found, language, are_own=are_own)
            await self.show_anew(interaction, payload, is_private=is_private)

    @app_commands.command(description="This server's best players, and your own rank.")
    @app_commands.describe(
        by="What to rank by. This week's net winnings, if left out.",
        page="Ten to a page.",
        period="For net winnings and wins: this week, this month or all time.",
    )
    @app_commands.choices(by=_RANKINGS, period=_PERIODS)
    @for_servers
    @served
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        by: str | None = None,
        page: app_commands.Range[int, 1, 100_000] = 1,
        period: str | None = None,
    ) -> None:
        span = Period(period or (Period.ALL if by else Period.WEEK))
        board = await self._board(interaction, Ranking(by or Ranking.NET), page, span)
        async with self._posting(interaction) as (is_private, language):
            text, buttons = _board_message(board, interaction.user.id, language)
            await send(interaction, is_private=is_private, content=text, view=buttons)

    async def _stats_of(
        self, interaction: discord.Interaction, member_id: int, *, with_private: bool = False
    ) -> MemberStats | None:
        read = partial(summary.member_stats, with_private=with_private)
        try:
            return await self.run_with_coach(interaction, read, member_id)
        except (CoachBusyError, CoachFailedError):
            return await self.house.run(guild_of(interaction), read, None, member_id)

    async def _own_stats(self, interaction: discord.Interaction) -> None:
        user = interaction.user
        found = await self._stats_of(interaction, user.id, with_private=True)
        payload = stats_payload(user.display_name, found, language_of(interaction), are_own=True)
        await self.show_privately(interaction, payload)

    async def _habits(self, interaction: discord.Interaction) -> None:
        found = await self.run_with_coach(interaction, summary.own_habits, interaction.user.id)
        text, buttons = habits_message(found, language_of(interaction))
        await reply_privately(interaction, text, view=buttons)

    async def _turn_page(
        self, interaction: discord.Interaction, owner_id: int, by: int, page: int, period: int
    ) -> None:
        board = await self._board(interaction, list(Ranking)[by], page, list(Period)[period])
        language = language_of(interaction)
        if interaction.user.id != owner_id:  # it has its caller's rank, so others get a copy
            text, buttons = _board_message(board, interaction.user.id, language)
            await reply_privately(interaction, text, view=buttons)
            return
        if interaction.message and not interaction.message.flags.ephemeral:
            language = await self.public_language(interaction)
        text, buttons = _board_message(board, owner_id, language)
        await rewrite(interaction, content=text, view=buttons)

    async def _board(
        self, interaction: discord.Interaction, by: Ranking, page: int, period: Period
    ) -> Leaderboard:
        return await self.house.run(
            server_of(interaction),
            leaderboards.leaderboard,
            member_of(interaction),
            by,
            page,
            period,
        )

    @asynccontextmanager
    async def _posting(
        self, interaction: discord.Interaction
    ) -> AsyncIterator[tuple[bool, Language]]:
        """Yield whether an answer is private, and its language. A member gets one post a minute."""
        with self._posts.spend((interaction.guild_id, interaction.user.id)) as again_at:
            if again_at and interaction.guild_id:
                yield True, language_of(interaction)
            else:
                yield False, await self.public_language(interaction)


def _board_message(board: Leaderboard, member_id: int, language: Language) -> _Message:
    return leaderboard_text(board, language), leaderboard_buttons(board, member_id, language)
