"""Answers other than a game's own message. Each has a time limit."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

import discord

from .failures import is_about_the_content

T = TypeVar("T")

DEFER_AFTER_SECONDS = 0.8
REPLY_SECONDS = 8
UPLOAD_SECONDS = 60  # an export can be some megabytes

# Every request says this itself, as a host's default may let a name ping a whole server.
NO_MENTIONS = discord.AllowedMentions.none()

_IS_THINKING = "is thinking"


async def in_time(request: Awaitable[T], seconds: float = REPLY_SECONDS) -> T:
    async with asyncio.timeout(seconds):
        return await request


async def reply_privately(interaction: discord.Interaction, text: str, **extras: Any) -> None:
    """Answer privately, whether or not there has been an answer already."""
    request: Awaitable[object]
    seconds = UPLOAD_SECONDS if "file" in extras else REPLY_SECONDS
    extras["allowed_mentions"] = NO_MENTIONS
    if interaction.extras.get(_IS_THINKING):
        files = [extras.pop("file")] if "file" in extras else []
        request = interaction.edit_original_response(content=text, attachments=files, **extras)
    elif interaction.response.is_done():
        request = interaction.followup.send(text, ephemeral=True, **extras)
    else:
        request = interaction.response.send_message(text, ephemeral=True, **extras)
    await in_time(request, seconds)
    interaction.extras.pop(_IS_THINKING, None)


async def reply_with_container(
    interaction: discord.Interaction, view: discord.ui.LayoutView, files: list[discord.File]
) -> None:
    """`reply_privately`, for a Components V2 message."""
    request: Awaitable[object]
    if interaction.extras.get(_IS_THINKING):
        request = interaction.edit_original_response(
            view=view, attachments=files, allowed_mentions=NO_MENTIONS
        )
    else:
        request = interaction.response.send_message(
            view=view, files=files, ephemeral=True, allowed_mentions=NO_MENTIONS
        )
    await in_time(request)
    interaction.extras.pop(_IS_THINKING, None)


async def reply_with_file(
    interaction: discord.Interaction,
    text: str,
    file: discord.File,
    on_refusal: Callable[[discord.HTTPException], None] = lambda _: None,
    **extras: Any,
) -> bool:
    """Reply privately with a file. Return False, with no answer given, if Discord refuses it."""
    try:
        await reply_privately(interaction, text, file=file, **extras)
    except discord.HTTPException as error:
        if not is_about_the_content(error):
            raise
        on_refusal(error)
        return False
    return True


async def reply_publicly(interaction: discord.Interaction, text: str, **extras: Any) -> None:
    """Answer in the channel, for all to see."""
    await in_time(interaction.response.send_message(text, allowed_mentions=NO_MENTIONS, **extras))


async def rewrite(interaction: discord.Interaction, **changes: Any) -> None:
    """Change the pressed message, whether or not the press has been acknowledged."""
    changes["allowed_mentions"] = NO_MENTIONS
    if interaction.response.is_done():
        await in_time(interaction.edit_original_response(**changes))
    else:
        await in_time(interaction.response.edit_message(**changes))


async def acknowledge(interaction: discord.Interaction) -> None:
    """Acknowledge a press whose work may run long. Follow this with `rewrite`."""
    await in_time(interaction.response.defer())


async def defer_if_slow(
    interaction: discord.Interaction, work: Coroutine[Any, Any, T], *, to_rewrite: bool = False
) -> T:
    """Wait for `work`. If it runs long, tell Discord to expect a private answer, or a `rewrite`."""
    task = asyncio.create_task(work)
    try:
        await asyncio.wait([task], timeout=DEFER_AFTER_SECONDS)
        if not task.done() and not interaction.response.is_done():
            await in_time(interaction.response.defer(ephemeral=True, thinking=not to_rewrite))
            interaction.extras[_IS_THINKING] = not to_rewrite
        return await task
    finally:
        task.cancel()
