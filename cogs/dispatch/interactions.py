"""Reading an interaction."""

from typing import Any

import discord

from blackjack.house.games.opening import Request
from blackjack.house.games.posts import Token
from blackjack.house.games.press import Press
from blackjack.house.refusal import NotInAServer, SomeoneElsesDMs
from blackjack.house.transaction import Member
from blackjack.store.guilds import NO_GUILD
from cogs.dispatch.lateness import seems_expired
from cogs.services import now
from cogs.views.language import ENGLISH, Language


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


def subject_of(interaction: discord.Interaction, named: discord.User | None) -> discord.abc.User:
    """Whose play a command asks about. All DMs share one record, so there it is only one's own."""
    if named and named != interaction.user and interaction.guild_id is None:
        raise SomeoneElsesDMs
    return named or interaction.user


def token_of(interaction: discord.Interaction) -> Token:
    return Token(interaction.token, now())


def language_of(interaction: discord.Interaction) -> Language:
    """The language to answer in. English is the only one with a catalogue."""
    return ENGLISH


def typed_in(interaction: discord.Interaction) -> str:
    """The text in a submitted form, or nothing for a press."""
    return _typed(interaction.data or {})


def may_attach(interaction: discord.Interaction) -> bool:
    given = interaction.app_permissions
    return interaction.guild_id is None or (given.attach_files and given.embed_links)


def is_manager(interaction: discord.Interaction) -> bool:
    return interaction.permissions.manage_guild or interaction.permissions.administrator


def request_of(interaction: discord.Interaction) -> Request:
    """For an interaction that is to be answered with a game's message."""
    return Request(
        member_of(interaction),
        channel_of(interaction),
        may_attach=may_attach(interaction),
        command_id=interaction.id,
        token=token_of(interaction),
    )


def press_of(interaction: discord.Interaction, game_id: int, round_number: int) -> Press:
    message = interaction.message
    command = message.interaction_metadata if message else None
    return Press(
        member_of(interaction),
        now(),
        game_id,
        round_number,
        message_id=message.id if message else None,
        is_on_a_private_message=message is not None and message.flags.ephemeral,
        may_attach=may_attach(interaction),
        token=None if seems_expired(interaction) else token_of(interaction),
        command_id=command.id if command else None,
    )


def _typed(component: Any) -> str:
    """The text in a submitted modal's one field, however Discord has nested that."""
    inner = component.get("component") or next(iter(component.get("components", ())), None)
    return _typed(inner) if inner else str(component.get("value", ""))
