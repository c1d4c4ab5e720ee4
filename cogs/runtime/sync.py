"""Telling Discord about the slash commands, when they have changed."""

import hashlib
import json
import logging
from http import HTTPStatus

import discord
from discord import app_commands
from discord.ext import commands

from blackjack.house.operating import notes
from blackjack.house.transaction import House
from blackjack.values.shards import NO_GUILD

from ..dispatch.failures import DISCORD_FAILURES, describe
from ..dispatch.replies import in_time
from ..views.catalogues import CHOICE, language_for

log = logging.getLogger(__name__)

SYNC_SECONDS = 30

_Place = app_commands.TranslationContextLocation
_DESCRIPTIONS = (_Place.command_description, _Place.group_description, _Place.parameter_description)


class Translator(app_commands.Translator):
    """Translates descriptions and choices. Names stay, so that advice holds everywhere."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language, place = language_for(locale.value), context.location
        text = string.message
        if place is _Place.choice_name:
            text = language.say_as(CHOICE, text)
        elif place in _DESCRIPTIONS:
            text = language.say(text)
        return None if text == string.message else text


async def sync_commands(bot: commands.AutoShardedBot, house: House, guild_id: int | None) -> None:
    where = f"to server {guild_id}" if guild_id else "globally"
    # Discord refuses commands for user installs unless those are turned on in the Portal.
    has_user_installs = bool(bot.application and bot.application.user_integration_config)
    try:
        try:
            await _sync(bot, house, guild_id, for_users=has_user_installs)
        except discord.HTTPException as error:
            if not has_user_installs or error.status != HTTPStatus.BAD_REQUEST:
                raise
            log.warning("Syncing without user installs, which Discord refused: %s", describe(error))
            await _sync(bot, house, guild_id, for_users=False)
    except discord.Forbidden:
        log.error(
            "Could not sync commands %s: check DISCORD_GUILD_ID, and invite the bot there", where
        )
    except DISCORD_FAILURES as error:
        log.error("Could not sync commands %s; restart to try again: %s", where, describe(error))


async def _sync(
    bot: commands.AutoShardedBot, house: House, guild_id: int | None, *, for_users: bool
) -> None:
    """Sync the commands if they have changed, as Discord allows 200 creations a day."""
    tree, guild = bot.tree, discord.Object(guild_id) if guild_id else None
    tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=for_users)
    tree.allowed_contexts = app_commands.AppCommandContext(
        guild=True, dm_channel=True, private_channel=for_users
    )
    if guild:
        tree.copy_global_to(guild=guild)
    ours = [
        await command.get_translated_payload(tree, Translator())
        for command in tree.get_commands(guild=guild)
    ]
    digest = hashlib.sha256(json.dumps(ours, sort_keys=True).encode()).hexdigest()
    fact = f"commands {bot.application_id} {guild_id}"
    if await house.run(NO_GUILD, notes.recall, fact) == digest:
        theirs = await in_time(tree.fetch_commands(guild=guild), SYNC_SECONDS)
        if {command.name for command in theirs} == {command["name"] for command in ours}:
            return
    await in_time(tree.sync(guild=guild), SYNC_SECONDS)
    await house.run(NO_GUILD, notes.remember, fact, digest)
    log.info("Synced %d commands %s", len(ours), f"to server {guild_id}" if guild else "globally")
