"""`/mydata`."""

from functools import partial
from io import BytesIO

import discord
from discord import app_commands

from blackjack.house.privacy.erasure import erase
from blackjack.house.privacy.export import export
from blackjack.house.refusal import ExportNeedsAFile
from blackjack.store.guilds import NO_GUILD
from cogs.commands.base import Cog, served
from cogs.dispatch.interactions import defer_if_slow, language_of, settle_confirmation, tell
from cogs.views import mydata as views
from cogs.views.ids import Button


class MyData(Cog):
    group = app_commands.Group(name="mydata", description="What the bot keeps about you.")

    async def cog_load(self) -> None:
        self.router.route(Button.ERASE, self._confirm_erase)
        self.router.route(Button.CANCEL, self._cancel)

    @group.command(name="export", description="Get your data from every server, as a file.")
    @served
    async def export_data(self, interaction: discord.Interaction) -> None:
        if interaction.guild_id and not interaction.app_permissions.attach_files:
            raise ExportNeedsAFile
        reading = self.house.worker.read(partial(export, member_id=interaction.user.id))
        name, data = await defer_if_slow(interaction, reading)
        file = discord.File(BytesIO(data), name)
        await tell(interaction, views.export_text(language_of(interaction)), file=file)

    @group.command(name="delete", description="Delete your data from every server. Asks first.")
    @served
    async def delete_data(self, interaction: discord.Interaction) -> None:
        text, buttons = views.deletion_question(language_of(interaction))
        await tell(interaction, text, view=buttons)

    async def _confirm_erase(self, interaction: discord.Interaction) -> None:
        await interaction.response.defer()
        found = await self.house.with_long_timeout.run(NO_GUILD, erase, interaction.user.id)
        await settle_confirmation(interaction, views.deleted_text(found, language_of(interaction)))
        if found:
            self.services.spawn(self.house.worker.empty_log())

    async def _cancel(self, interaction: discord.Interaction) -> None:
        text = views.cancelled_text(language_of(interaction))
        await interaction.response.edit_message(content=text, view=None)
