"""`/balance`, `/daily` and `/break`."""

import discord
from discord import app_commands

from blackjack.house.breaks import MAX_BREAK_DAYS, take_a_break
from blackjack.house.chips import gifts
from blackjack.values.shards import NO_GUILD

from ..dispatch.interactions import language_of, member_of, server_of
from ..dispatch.replies import reply_privately, rewrite
from ..views.chips import breaks
from ..views.chips.balance import balance_text, gift_text
from ..views.ids import Button
from .base import Cog, for_servers, served


class Chips(Cog):
    def set_up(self) -> None:
        self.router.route(Button.BREAK, self._confirm_break)

    @app_commands.command(description="Your play chips in this server.")
    @for_servers
    @served
    async def balance(self, interaction: discord.Interaction) -> None:
        member = member_of(interaction)
        found = await self.house.run(server_of(interaction), gifts.balance, member)
        await reply_privately(interaction, balance_text(*found, language_of(interaction)))

    @app_commands.command(description="Take today's free chips, or a few more if you have run out.")
    @for_servers
    @served
    async def daily(self, interaction: discord.Interaction) -> None:
        house = self.house.once_for(interaction.id)
        gift = await house.run(server_of(interaction), gifts.take_daily, member_of(interaction))
        await reply_privately(interaction, gift_text(gift, language_of(interaction)))

    @app_commands.command(
        name="break",
        description="Take a break from games with chips, in every server. Asks first.",
    )
    @app_commands.describe(days="For how long. Nobody can end it early.")
    @served
    async def ask_for_a_break(
        self, interaction: discord.Interaction, days: app_commands.Range[int, 1, MAX_BREAK_DAYS]
    ) -> None:
        text, buttons = breaks.question(days, language_of(interaction))
        await reply_privately(interaction, text, view=buttons)

    async def _confirm_break(self, interaction: discord.Interaction, days: int) -> None:
        until = await self.house.run(NO_GUILD, take_a_break, interaction.user.id, days)
        await rewrite(interaction, content=breaks.begun(until, language_of(interaction)), view=None)
