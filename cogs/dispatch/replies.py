"""Answers to an interaction, whether or not it has been deferred. Each has a time limit."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeVar

import discord

from .deferral import deferral_of
from .failures import is_about_the_content

T = TypeVar("T")

REPLY_SECONDS = 8
UPLOAD_SECONDS = 60  # an export can be some megabytes

# Every request says this itself, as a host's default may let a name ping a whole server.
NO_MENTIONS = discord.AllowedMentions.none()


class Sent(NamedTuple):
    message_id: int | None
    is_the_answer: bool  # or else it is a follow-up
    is_private: bool


async def in_time(request: Awaitable[T], seconds: float = REPLY_SECONDS) -> T:
    async with asyncio.timeout(seconds):
        return await request


async def send(
    interaction: discord.Interaction,
    *,
    is_private: bool,
    seconds: float = REPLY_SECONDS,
    **parts: Any,
) -> Sent:
    """Send a message: as the first answer, in place of "thinking", or as a follow-up."""
    parts.setdefault("allowed_mentions", NO_MENTIONS)
    deferral = deferral_of(interaction)
    if await deferral.call_off():
        request = interaction.response.send_message(ephemeral=is_private, **parts)
        answer = await in_time(request, seconds)
        return Sent(answer.message_id, is_the_answer=True, is_private=answer.is_ephemeral())
    if deferral.is_thinking and is_private:
        files = parts.pop("files", [])
        edit = interaction.edit_original_response(attachments=files, **parts)
        deferral.is_thinking = False  # an edit that fails may yet land, or be made by a redraw
        try:
            edited = await in_time(edit, seconds)
        except discord.HTTPException as error:
            deferral.is_thinking = is_about_the_content(error)
            raise
        return Sent(edited.id, is_the_answer=True, is_private=True)
    if deferral.is_thinking:  # it is private, and would make this so
        await in_time(interaction.delete_original_response())
        deferral.is_thinking = False
    follow_up = interaction.followup.send(ephemeral=is_private, wait=True, **parts)
    message = await in_time(follow_up, seconds)
    return Sent(message.id, is_the_answer=False, is_private=message.flags.ephemeral)


async def reply_privately(interaction: discord.Interaction, text: str, **extras: Any) -> None:
    await send(interaction, is_private=True, content=text, **extras)


async def reply_with_file(
    interaction: discord.Interaction,
    text: str,
    file: discord.File,
    on_refusal: Callable[[discord.HTTPException], None] = lambda _: None,
    **extras: Any,
) -> bool:
    """Reply privately with a file. Return False, with no answer given, if Discord refuses it."""
    try:
        await reply_privately(interaction, text, files=[file], seconds=UPLOAD_SECONDS, **extras)
    except discord.HTTPException as error:
        if not is_about_the_content(error):
            raise
        on_refusal(error)
        return False
    return True


async def rewrite(interaction: discord.Interaction, **changes: Any) -> None:
    """Change the pressed message, whether or not the press has been deferred."""
    changes["allowed_mentions"] = NO_MENTIONS
    if await deferral_of(interaction).call_off():
        await in_time(interaction.response.edit_message(**changes))
    else:
        await in_time(interaction.edit_original_response(**changes))
