"""`/blackjack-admin import`: the preview, and its button."""

import asyncio
from contextlib import suppress
from io import BytesIO

import discord

from blackjack.errors import DatabaseUnavailableError
from blackjack.house.admin.imports import applying, files

from ..dispatch.failures import DISCORD_FAILURES
from ..dispatch.interactions import language_of, managed_server, member_of
from ..dispatch.replies import UPLOAD_SECONDS, in_time, reply_privately, reply_with_file, rewrite
from ..views.admin import imports as views
from ..views.ids import Button
from .base import Cog


class AdminImports:
    def __init__(self, cog: Cog) -> None:
        self._house = cog.house
        self._reading = asyncio.Lock()  # one file at a time, which bounds the memory
        cog.router.route(Button.IMPORT, self._confirm)

    async def preview(
        self, interaction: discord.Interaction, file: discord.Attachment, scale: int
    ) -> None:
        guild_id, language = managed_server(interaction), language_of(interaction)
        files.check_size(file.size)
        async with self._reading:
            data = await in_time(file.read(), UPLOAD_SECONDS)
            read = await asyncio.to_thread(files.read_balances, data, scale)
        import_id = (
            await self._house.run(guild_id, applying.hold, read.by_member)
            if read.by_member
            else None
        )
        text, buttons = (
            views.preview_text(read, scale, language),
            views.preview_buttons(import_id, language),
        )
        if len(read.bad_rows) > views.BAD_ROWS_SHOWN:
            listed = BytesIO(await asyncio.to_thread(views.bad_rows_file, read, language))
            if await reply_with_file(
                interaction, text, discord.File(listed, views.BAD_ROWS_FILE), view=buttons
            ):
                return
        await reply_privately(interaction, text, view=buttons)

    async def _confirm(self, interaction: discord.Interaction, import_id: int) -> None:
        guild_id, language = managed_server(interaction), language_of(interaction)
        members = await self._house.run(
            guild_id, applying.confirm, member_of(interaction), import_id
        )
        with suppress(*DISCORD_FAILURES):
            await rewrite(interaction, content=views.running_text(language), view=None)
        with suppress(DatabaseUnavailableError):  # housekeeping then carries on
            while await self._house.run(guild_id, applying.carry_on):
                pass
            await rewrite(interaction, content=views.done_text(members, language), view=None)
