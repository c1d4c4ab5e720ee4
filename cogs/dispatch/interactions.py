"""Reading an interaction, and answering it."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

import aiohttp
import discord

from blackjack.house.games.press import Press
from blackjack.house.refusal import NotInAServer
from blackjack.house.transaction import Member
from blackjack.store.guilds import NO_GUILD
from cogs.services import now
from cogs.views.language import ENGLISH, Language

T = TypeVar("T")

DISCORD_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)  # TimeoutError included
DEFER_AFTER_SECONDS = 0.8


def guild_of(interaction: discord.Interaction) -> int:
    return interaction.guild_id or NO_GUILD


def server_of(interaction: discord.Interaction) -> int:
    if interaction.guild_id is None:
        raise NotInAServer
    return interaction.guild_id


def channel_of(interaction: discord.Interaction) -> int:
    assert interaction.channel_id is not None
    return interaction.channel_id


def member_of(interaction: discord.Interaction) -> Member:
    user = interaction.user
    return Member(user.id, user.display_name, interaction.permissions.manage_messages)


def language_of(interaction: discord.Interaction) -> Language:
    """The language to answer in. English is the only one with a catalogue."""
    return ENGLISH


def typed_in(interaction: discord.Interaction) -> str:
    """The text in a submitted form, or nothing for a press."""
    return _typed(interaction.data or {})


def may_attach(interaction: discord.Interaction) -> bool:
    given = interaction.app_permissions
    return interaction.guild_id is None or (given.attach_files and given.embed_links)


def press_of(interaction: discord.Interaction, game_id: int, round_number: int) -> Press:
    message = interaction.message
    return Press(
        member_of(interaction),
        now(),
        game_id,
        round_number,
        message_id=message.id if message and not message.flags.ephemeral else None,
        may_attach=may_attach(interaction),
    )


async def tell(interaction: discord.Interaction, text: str, **extras: Any) -> None:
    """Answer privately, whether or not there has been an answer already."""
    if interaction.response.is_done():
        await interaction.followup.send(text, ephemeral=True, **extras)
    else:
        await interaction.response.send_message(text, ephemeral=True, **extras)


async def settle_confirmation(interaction: discord.Interaction, text: str) -> None:
    """Replace a deferred confirmation, buttons and all, with what came of it."""
    await interaction.edit_original_response(content=text, view=None)


async def defer_if_slow(interaction: discord.Interaction, work: Coroutine[Any, Any, T]) -> T:
    """Wait for `work`, and tell Discord to expect a private answer if it runs long."""
    task = asyncio.create_task(work)
    try:
        await asyncio.wait([task], timeout=DEFER_AFTER_SECONDS)
        if not task.done() and not interaction.response.is_done():
            await interaction.response.defer(ephemeral=True, thinking=True)
        return await task
    finally:
        task.cancel()


def _typed(component: Any) -> str:
    """The text in a submitted modal's one field, however Discord has nested that."""
    inner = component.get("component") or next(iter(component.get("components", ())), None)
    return _typed(inner) if inner else str(component.get("value", ""))
