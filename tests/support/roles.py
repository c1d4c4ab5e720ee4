"""The stand-in's roles: one that the bot may sell in every server, and who has it."""

from dataclasses import dataclass

OWNER_ID = 2
MANAGE_ROLES = 1 << 28


@dataclass(frozen=True)
class Role:
    id: int
    name: str
    position: int
    permissions: int = 0

    def payload(self):
        numbers = {"id": str(self.id), "permissions": str(self.permissions)}
        return numbers | {"name": self.name, "position": self.position, "colors": {}}


VIP, _BOTS_OWN = Role(31, "VIP", 1), Role(32, "Dealer", 2, MANAGE_ROLES)


def guild_payload(guild_id, bot_user):
    roles = [Role(guild_id, "@everyone", 0), VIP, _BOTS_OWN]
    return {
        "id": str(guild_id),
        "name": "G",
        "unavailable": False,
        "owner_id": str(OWNER_ID),
        "roles": [role.payload() for role in roles],
        "members": [{"user": bot_user, "roles": [str(_BOTS_OWN.id)], "flags": 0}],
    }


class Holders(set):
    """Who has `VIP`, as (server, member)."""

    def roles_of(self, guild_id, member_id):
        return [str(VIP.id)] if (guild_id, member_id) in self else []

    def routes(self):
        member = "/guilds/{guild}/members/{member}"
        return (
            ("GET", member, "member", lambda where, _: {"roles": self.roles_of(*_who(where))}),
            ("PUT", member + "/roles/{role}", "give role", lambda at, _: self.add(_who(at))),
            ("DELETE", member + "/roles/{role}", "take role", lambda at, _: self.discard(_who(at))),
        )


def _who(where):
    return int(where["guild"]), int(where["member"])
