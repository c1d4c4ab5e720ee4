"""`/help`."""

import discord
from discord import app_commands

from blackjack.house.admin import settings
from blackjack.values.shards import NO_GUILD

from ..dispatch.interactions import guild_of, language_of
from ..dispatch.replies import reply_privately, rewrite
from ..views.help import Page, help_page
from ..views.ids import Button
from .base import Cog, served


class Help(Cog):
    def set_up(self) -> None:
        self.router.route(Button.HELP, self._turn_to)

    @app_commands.command(description="How to start, and the rules of each mode.")
    @served
    async def help(self, interaction: discord.Interaction) -> None:
        text, buttons = await self._page(interaction, Page.START)
        await reply_privately(interaction, text, view=buttons)

    async def _turn_to(self, interaction: discord.Interaction, page: int) -> None:
        text, buttons = await self._page(interaction, Page(page))
        await rewrite(interaction, content=text, view=buttons)

    async def _page(
        self, interaction: discord.Interaction, page: Page
    ) -> tuple[str, discord.ui.View]:
        options = await self.house.run(guild_of(interaction), settings.current_options)
        has_chips = guild_of(interaction) != NO_GUILD
        return help_page(
            page, options, language_of(interaction), self.operator_settings, has_chips=has_chips
        )
