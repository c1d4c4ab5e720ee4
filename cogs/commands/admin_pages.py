"""The pages of `/blackjack-admin show`."""

from contextlib import suppress

import discord

from blackjack.house.admin import settings
from blackjack.house.chips import activity, purchases
from blackjack.house.options import Options
from blackjack.house.tournaments import schedule
from blackjack.odds.coach import CoachBusyError, CoachFailedError

from ..dispatch.interactions import language_of, managed_server, member_of
from ..dispatch.replies import reply_privately, rewrite
from ..dispatch.roles import role_problem
from ..views.admin import pages, replies
from ..views.ids import Button
from ..views.tournament.series import ended_text
from .base import Cog


class AdminPages:
    def __init__(self, cog: Cog) -> None:
        self._house, self._coach = cog.house, cog.services.coach
        cog.router.route(Button.SETTINGS, self._turn_to_settings)
        cog.router.route(Button.ACTIVITY, self._turn_to_activity)
        cog.router.route(Button.END_SERIES, self._end_series)

    async def show(self, interaction: discord.Interaction) -> None:
        text, buttons = await self._settings_page(interaction)
        await reply_privately(interaction, text, view=buttons)

    async def settings_text(
        self, interaction: discord.Interaction, options: Options, *, just_saved: bool
    ) -> str:
        analysis = None
        with suppress(CoachBusyError, CoachFailedError):
            analysis = await self._coach.analyse(options.rules)
        return replies.settings_text(
            options, analysis, language_of(interaction), just_saved=just_saved
        )

    async def _turn_to_settings(self, interaction: discord.Interaction) -> None:
        text, buttons = await self._settings_page(interaction)
        await rewrite(interaction, content=text, view=buttons)

    async def _turn_to_activity(self, interaction: discord.Interaction) -> None:
        spans = await self._house.run(managed_server(interaction), activity.recent)
        text, buttons = pages.activity_page(spans, language_of(interaction))
        await rewrite(interaction, content=text, view=buttons)

    async def _end_series(self, interaction: discord.Interaction, series_id: int) -> None:
        await self._house.run(
            managed_server(interaction), schedule.end, member_of(interaction), series_id
        )
        await self._turn_to_settings(interaction)
        await reply_privately(interaction, ended_text(language_of(interaction)))

    async def _settings_page(self, interaction: discord.Interaction) -> tuple[str, discord.ui.View]:
        guild_id = managed_server(interaction)
        options = await self._house.run(guild_id, settings.current_options)
        weekly = await self._house.run(guild_id, schedule.of_server)
        guild = interaction.client.get_guild(guild_id)
        offered = await self._house.run(guild_id, purchases.offered)
        rewards = {each: role_problem(guild, each.role_id) for each in offered}
        text = await self.settings_text(interaction, options, just_saved=False)
        return pages.settings_page(text, weekly, rewards, language_of(interaction))
