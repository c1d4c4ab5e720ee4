"""`/balance`, `/daily`, `/stats` and `/leaderboard`."""

import discord
from discord import app_commands

from blackjack.house.chips import gifts
from blackjack.house.stats import standings
from blackjack.house.stats.standings import Ranking
from cogs.commands.base import Cog, served
from cogs.dispatch.interactions import guild_of, language_of, member_of, server_of, subject_of
from cogs.dispatch.replies import announce, rewrite, tell
from cogs.views import standings as views
from cogs.views.ids import Button

_RANKINGS = [
    app_commands.Choice(name=name, value=by.value) for by, name in views.RANKING_NAMES.items()
]


class Chips(Cog):
    async def cog_load(self) -> None:
        self.router.route(Button.PAGE, self._turn_page)

    @app_commands.command(description="Your play chips in this server.")
    @app_commands.guild_only()
    @served
    async def balance(self, interaction: discord.Interaction) -> None:
        member = member_of(interaction)
        found = await self.house.run(server_of(interaction), gifts.balance, member)
        await tell(interaction, views.balance_text(*found, language_of(interaction)))

    @app_commands.command(description="Take today's free chips, or a rescue if you are broke.")
    @app_commands.guild_only()
    @served
    async def daily(self, interaction: discord.Interaction) -> None:
        house = self.house.once_for(interaction.id)
        gift = await house.run(server_of(interaction), gifts.take_daily, member_of(interaction))
        await tell(interaction, views.gift_text(gift, language_of(interaction)))

    @app_commands.command(description="Wins, accuracy, and how much was luck.")
    @app_commands.describe(member="Whose stats. Yours, if left out.")
    @served
    async def stats(
        self, interaction: discord.Interaction, member: discord.User | None = None
    ) -> None:
        who = subject_of(interaction, member)
        found = await self.house.run(guild_of(interaction), standings.member_stats, who.id)
        language = language_of(interaction)
        buttons = views.stats_buttons(found, interaction.user.id, language)
        await announce(
            interaction, views.stats_text(who.display_name, found, language), view=buttons
        )

    @app_commands.command(description="This server's best players, and your own rank.")
    @app_commands.describe(by="What to rank by. Balance, if left out.", page="Ten to a page.")
    @app_commands.choices(by=_RANKINGS)
    @app_commands.guild_only()
    @served
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        by: str = Ranking.BALANCE.value,
        page: app_commands.Range[int, 1, 100_000] = 1,
    ) -> None:
        text, buttons = await self._board(interaction, Ranking(by), page)
        await announce(interaction, text, view=buttons)

    async def _turn_page(
        self, interaction: discord.Interaction, owner_id: int, ranking: int, page: int
    ) -> None:
        text, buttons = await self._board(interaction, list(views.RANKING_NAMES)[ranking], page)
        if interaction.user.id == owner_id:
            await rewrite(interaction, content=text, view=buttons)
        else:  # the message has its caller's rank on it, so others get a copy of their own
            await tell(interaction, text, view=buttons)

    async def _board(
        self, interaction: discord.Interaction, by: Ranking, page: int
    ) -> tuple[str, discord.ui.View]:
        member_id, language = interaction.user.id, language_of(interaction)
        board = await self.house.run(
            server_of(interaction), standings.leaderboard, member_id, by, page
        )
        buttons = views.page_buttons(board, by, member_id, language)
        return views.leaderboard_text(board, by, language), buttons
