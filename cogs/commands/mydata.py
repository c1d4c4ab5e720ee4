"""`/mydata`."""

from functools import partial
from io import BytesIO

import discord
from discord import app_commands

from blackjack.house.privacy.erasure import erase
from blackjack.house.privacy.export import export
from blackjack.house.refusal import ExportNeedsAFile, ExportUnderWay, TooManyExports
from blackjack.values.shards import NO_GUILD

from ..dispatch.interactions import language_of
from ..dispatch.replies import (
    reply_privately,
    reply_with_file,
    rewrite,
)
from ..views import mydata as views
from ..views.ids import Button
from ..views.words import MAX_CONTENT
from .base import Cog, served

MAX_EXPORTS = 4  # being made or sent


class MyData(Cog):
    group = app_commands.Group(name="mydata", description="What the bot keeps about you.")

    def set_up(self) -> None:
        self.router.route(Button.ERASE, self._confirm_erase)
        self.router.route(Button.CANCEL, self._cancel)
        self._exporting: set[int] = set()

    @group.command(name="export", description="Get your data from every server, as a file.")
    @served
    async def export_data(self, interaction: discord.Interaction) -> None:
        if interaction.user.id in self._exporting:
            raise ExportUnderWay
        if len(self._exporting) >= MAX_EXPORTS:
            raise TooManyExports
        self._exporting.add(interaction.user.id)
        try:
            await self._send_export(interaction)
        finally:
            self._exporting.remove(interaction.user.id)

    async def _send_export(self, interaction: discord.Interaction) -> None:
        name, data = await self.house.worker.read(partial(export, member_id=interaction.user.id))
        text, file = views.export_text(language_of(interaction)), discord.File(BytesIO(data), name)
        may_send_files = interaction.guild_id is None or interaction.app_permissions.attach_files
        if may_send_files and await reply_with_file(interaction, text, file):
            return
        text += views.export_block(data[:MAX_CONTENT])
        if len(data) > MAX_CONTENT or len(text) > MAX_CONTENT:
            raise ExportNeedsAFile
        await reply_privately(interaction, text)

    @group.command(name="delete", description="Delete your data from every server. Asks first.")
    @served
    async def delete_data(self, interaction: discord.Interaction) -> None:
        text, buttons = views.deletion_question(language_of(interaction))
        await reply_privately(interaction, text, view=buttons)

    async def _confirm_erase(self, interaction: discord.Interaction) -> None:
        found = await self.house.run(NO_GUILD, erase, interaction.user.id)
        done = views.deleted_text(found, language_of(interaction))
        await rewrite(interaction, content=done, view=None)
        if found:
            self.services.spawn(self.house.worker.empty_log())

    async def _cancel(self, interaction: discord.Interaction) -> None:
        text = views.cancelled_text(language_of(interaction))
        await rewrite(interaction, content=text, view=None)
