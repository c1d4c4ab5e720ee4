"""Reading an interaction."""

from typing import Any

import discord

from blackjack.house.live.message import Token
from blackjack.house.live.requests import Command, Press
from blackjack.house.refusal import NotAManager, NotInAServer, SomeoneElsesDMs
from blackjack.house.transaction import Member
from blackjack.values.shards import NO_GUILD

from ..discord_internals import install_owners
from ..services import now
from ..views.catalogues import language_for
from ..views.language import Language
from ..views.notation import notation_of
from .directory import Directory
from .lateness import seems_expired

DIRECTORY = "blackjack's commands"  # the router leaves them in each interaction's `extras`

_SERVER_INSTALL, _USER_INSTALL = 0, 1


def is_user_install(interaction: discord.Interaction) -> bool:
    """Whether the app is here only because a member has installed it to their own account.

    A press goes by its message, which stays with its game if the server adds or removes the app.
    """
    source = (interaction.message and interaction.message.interaction_metadata) or interaction
    owners = install_owners(source)
    return _USER_INSTALL in owners and _SERVER_INSTALL not in owners


def guild_of(interaction: discord.Interaction) -> int:
    """The server whose data the interaction is about, or `NO_GUILD` if it lacks the app."""
    return NO_GUILD if is_user_install(interaction) else interaction.guild_id or NO_GUILD


def server_of(interaction: discord.Interaction) -> int:
    if (guild_id := guild_of(interaction)) == NO_GUILD:
        raise NotInAServer
    return guild_id


def channel_of(interaction: discord.Interaction) -> int:
    assert interaction.channel_id is not None
    return interaction.channel_id


def member_of(interaction: discord.Interaction) -> Member:
    user = interaction.user
    is_moderator = interaction.permissions.manage_messages or is_manager(interaction)
    return Member(user.id, user.display_name, is_moderator)


def subject_of(interaction: discord.Interaction, named: discord.User | None) -> discord.abc.User:
    """The member whom a command asks about. Outside a server, only the asker is allowed."""
    if named and named != interaction.user and guild_of(interaction) == NO_GUILD:
        raise SomeoneElsesDMs
    return named or interaction.user


def token_of(interaction: discord.Interaction) -> Token:
    return Token(interaction.token, now())


def language_of(interaction: discord.Interaction, locale: str | None = None) -> Language:
    """The language of an answer: the member's own, unless another `locale` is given."""
    directory: Directory = interaction.extras[DIRECTORY]
    return directory.language(locale or interaction.locale.value, interaction.guild_id)


def server_locale_of(interaction: discord.Interaction) -> str:
    """The server's locale, or nothing. Only a Community server can choose one."""
    guild, locale = interaction.guild, interaction.guild_locale
    return locale.value if guild and locale and "COMMUNITY" in guild.features else ""


def pressed_id(interaction: discord.Interaction) -> str:
    """The id of the pressed button. Each choice of a menu is a button's id too."""
    data: Any = interaction.data
    return str(next(iter(data.get("values", ())), data["custom_id"]))


def typed_in(interaction: discord.Interaction) -> str:
    """The text in a submitted form, or nothing for a press."""
    return _typed(interaction.data or {})


def is_on_its_message(interaction: discord.Interaction) -> bool:
    """Whether Discord's copy of the pressed message has the button that was pressed."""
    if interaction.message is None:
        return False
    items = discord.ui.LayoutView.from_message(interaction.message, timeout=None).walk_children()
    ids: list[str | None] = []
    for item in items:
        ids += (getattr(item, "custom_id", None), *(o.value for o in getattr(item, "options", ())))
    return pressed_id(interaction) in ids


def may_attach(interaction: discord.Interaction) -> bool:
    given = interaction.app_permissions
    return interaction.guild_id is None or (given.attach_files and given.embed_links)


def may_post(interaction: discord.Interaction) -> bool:
    """Whether the bot can post in the channel by itself. Some servers add only its commands."""
    given, is_thread = interaction.app_permissions, isinstance(interaction.channel, discord.Thread)
    may_send = given.send_messages_in_threads if is_thread else given.send_messages
    is_in_the_server = interaction.client.get_guild(interaction.guild_id or 0) is not None
    return is_in_the_server and given.view_channel and may_send


def is_manager(interaction: discord.Interaction) -> bool:
    return interaction.permissions.manage_guild or interaction.permissions.administrator


def managed_server(interaction: discord.Interaction) -> int:
    """The server's id, if the member may manage it. Admins can open a command to anyone."""
    guild_id = server_of(interaction)
    if not is_manager(interaction):
        raise NotAManager
    return guild_id


def command_of(interaction: discord.Interaction) -> Command:
    """Read an interaction that is to be answered with a game's message."""
    return Command(
        member_of(interaction),
        channel_of(interaction),
        may_attach=may_attach(interaction),
        may_post=may_post(interaction),
        id=interaction.id,
        # After another answer, the token would lead to that and not to the game.
        token=None if interaction.response.is_done() else token_of(interaction),
        locale=interaction.locale.value,
        server_locale=server_locale_of(interaction),
        notation=notation_of(language_for(interaction.locale.value)),
        is_user_install=is_user_install(interaction),
        must_be_private=is_user_install(interaction)
        and interaction.guild_id is not None
        and not interaction.permissions.use_external_apps,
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
        notation=notation_of(language_for(interaction.locale.value)),
    )


def _typed(component: Any) -> str:
    """The text in a submitted modal's one field, however Discord has nested that."""
    inner = component.get("component") or next(iter(component.get("components", ())), None)
    return _typed(inner) if inner else str(component.get("value", ""))
