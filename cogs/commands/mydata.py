"""`/mydata`."""

from functools import partial
from io import BytesIO

import discord
from discord import app_commands

from blackjack.house.chips.bank import TOMBSTONE_DAYS
from blackjack.house.privacy.erasure import erase
from blackjack.house.privacy.export import export
from blackjack.house.refusal import Refusal
from blackjack.store.guilds import NO_GUILD
from cogs.commands.base import Cog, served
from cogs.dispatch.interactions import defer_if_slow, settle_confirmation, tell
from cogs.views.components import confirmation
from cogs.views.ids import Button, make_id


class MyData(Cog):
    group = app_commands.Group(name="mydata", description="What the bot keeps about you.")

    async def cog_load(self) -> None:
        self.router.route(Button.ERASE, self._confirm_erase)
        self.router.route(Button.CANCEL, self._cancel)

    @group.command(name="export", description="Get your data from every server, as a file.")
    @served
    async def export_data(self, interaction: discord.Interaction) -> None:
        if interaction.guild_id and not interaction.app_permissions.attach_files:
            raise Refusal("I may not attach files here. Use `/mydata export` in a DM with me.")
        reading = self.house.worker.read(partial(export, member_id=interaction.user.id))
        name, data = await defer_if_slow(interaction, reading)
        file = discord.File(BytesIO(data), name)
        await tell(interaction, "This is what I keep about you, in every server.", file=file)

    @group.command(name="delete", description="Delete your data from every server. Asks first.")
    @served
    async def delete_data(self, interaction: discord.Interaction) -> None:
        await tell(
            interaction,
            "This deletes your chips, stats and history in **every** server, and cannot be undone. "
            "Shared rounds stay, without your name or id. If you come back within "
            f"{TOMBSTONE_DAYS} days, you start with no chips.",
            view=confirmation("Delete my data", make_id(Button.ERASE)),
        )

    async def _confirm_erase(self, interaction: discord.Interaction) -> None:
        await interaction.response.defer()
        found = await self.house.with_long_timeout.run(NO_GUILD, erase, interaction.user.id)
        self.timer.poke()
        done = "Your data is deleted." if found else "I have no data about you."
        await settle_confirmation(interaction, done)
        if found:
            self.services.spawn(self.house.worker.empty_log())

    async def _cancel(self, interaction: discord.Interaction) -> None:
        await interaction.response.edit_message(content="Cancelled. Nothing changed.", view=None)
