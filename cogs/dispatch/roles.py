"""Which roles may be sold. Buying one must be no way to gain power."""

import discord

from blackjack.house.chips.refusals import RoleProblem

_POWERS = discord.Permissions.elevated() | discord.Permissions(
    manage_events=True,
    manage_nicknames=True,
    mention_everyone=True,
    pin_messages=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    view_audit_log=True,
    view_guild_insights=True,
)


def role_problem(guild: discord.Guild | None, role_id: int) -> RoleProblem | None:
    """Why the bot may not sell a role now, if there is a reason."""
    me = guild and guild.me
    if not (guild and me and me.guild_permissions.manage_roles):
        return "bot lacks permission"
    role = guild.get_role(role_id)
    if role is None:
        return "gone"
    if role.is_default() or role.managed:
        return "managed" if role.managed else "everyone"
    gained = role.permissions & ~guild.default_role.permissions
    for channel in guild.channels:
        gained |= channel.overwrites_for(role).pair()[0]
    if (gained & _POWERS).value:
        return "powerful"
    return None if role < me.top_role else "above the bot"


def offering_problem(interaction: discord.Interaction, role: discord.Role) -> RoleProblem | None:
    """Why this admin may not offer a role. They must be able to give it themselves."""
    admin = interaction.user
    assert isinstance(admin, discord.Member)
    if problem := role_problem(interaction.client.get_guild(admin.guild.id), role.id):
        return problem
    if not admin.guild_permissions.manage_roles:
        return "admin lacks permission"
    return None if role < admin.top_role or admin.id == admin.guild.owner_id else "above the admin"
