"""The one mention that a slow member gets. Edits notify nobody, so it is a message of its own."""

import logging

import discord

from blackjack.house.games import messages
from blackjack.house.games.snapshot import Snapshot
from blackjack.house.games.timeouts import Reminder
from cogs.dispatch.interactions import DISCORD_FAILURES
from cogs.services import Services
from cogs.views.game_message import reminder_text
from cogs.views.language import ENGLISH

log = logging.getLogger(__name__)


async def send_reminder(
    client: discord.Client, services: Services, guild_id: int, game_id: int, reminder: Reminder
) -> None:
    channel = client.get_partial_messageable(reminder.channel_id)
    mentions = discord.AllowedMentions.none()
    mentions.users = [discord.Object(member_id) for member_id in reminder.member_ids]
    try:
        sent = await channel.send(
            reminder_text(reminder, guild_id, ENGLISH),
            allowed_mentions=mentions,
        )
    except DISCORD_FAILURES as error:
        log.warning("Could not send a reminder for game %d: %r", game_id, error)
        return
    spent = await services.record(guild_id, messages.reminder_sent, game_id, reminder.turn, sent.id)
    if spent:
        await _delete(channel, spent)


async def delete_reminder(client: discord.Client, services: Services, game: Snapshot) -> None:
    if spent := game.spent_reminder_id:
        await _delete(client.get_partial_messageable(game.channel_id), spent)
        await services.record(game.guild_id, messages.reminder_deleted, game.game_id, spent)


async def _delete(channel: discord.PartialMessageable, message_id: int) -> None:
    try:
        await channel.get_partial_message(message_id).delete()
    except DISCORD_FAILURES as error:
        log.info("Could not delete reminder %d: %r", message_id, error)
