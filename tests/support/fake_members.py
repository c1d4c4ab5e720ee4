"""The members who use the stand-in, and the messages that they see."""

import zlib
from dataclasses import dataclass, field

from tests.support.components import BUTTON, GALLERY, IS_V2, MENU, as_typed, of_type, text_in
from tests.support.gateway import BOT_USER
from tests.support.roles import Role

GUILDS = (1 << 22, 2 << 22)  # on different shards when there are two
MANAGE_SERVER, MANAGE_MESSAGES = 1 << 5, 1 << 13
USE_EXTERNAL_APPS = 1 << 50
EPHEMERAL = 64
NEW_MESSAGE, THINKING, DEFERRED_UPDATE, UPDATE = 4, 5, 6, 7


def command_id(name):
    return str(zlib.crc32(name.encode()))


@dataclass
class Message:
    id: int
    channel_id: int
    ephemeral: bool = False
    plain_content: str = ""
    is_v2: bool = False
    components: list = field(default_factory=list)
    attachments: list = field(default_factory=list)
    command_id: int | None = None  # of the interaction that it answered
    for_member: int | None = None  # whose that was
    owners: dict = field(default_factory=dict)  # whose installs allowed it
    is_deleted: bool = False

    @property
    def content(self):
        return as_typed(self.plain_content or text_in(self.components))

    @property
    def buttons(self):
        """The id of each enabled button, and of each choice in a menu, by label."""
        keys = (key for key in of_type(BUTTON, self.components) if not key.get("disabled"))
        return {key["label"]: key["custom_id"] for key in keys} | self.choices

    @property
    def choices(self):
        menus = of_type(MENU, self.components)
        return {each["label"]: each["value"] for menu in menus for each in menu["options"]}

    def apply(self, body):
        self.is_v2 |= bool((body.get("flags") or 0) & IS_V2)
        self.plain_content = body.get("content", self.plain_content) or ""
        for name in ("components", "attachments"):
            setattr(self, name, body.get(name, getattr(self, name)))

    @property
    def problem(self):
        """What Discord would refuse about it."""
        if self.is_v2 and self.plain_content:
            return "content on a Components V2 message"
        if not self.is_v2 and text_in(self.components):
            return "V2 components without the flag"
        shown = [
            item["media"]["url"] for g in of_type(GALLERY, self.components) for item in g["items"]
        ]
        if self.is_v2 and shown != [
            f"attachment://{file['filename']}" for file in self.attachments
        ]:
            return "a picture without its file, or a file that is not shown"
        return None

    def payload(self):
        command = {"id": str(self.command_id), "type": 2, "user": BOT_USER}
        command["authorizing_integration_owners"] = self.owners
        return {
            **({"interaction_metadata": command} if self.command_id else {}),
            "id": str(self.id),
            "channel_id": str(self.channel_id),
            "author": BOT_USER,
            "content": self.plain_content,
            "components": self.components,
            "flags": (EPHEMERAL if self.ephemeral else 0) | (IS_V2 if self.is_v2 else 0),
            "type": 0,
            "edited_timestamp": None,
            **dict.fromkeys(("attachments", "embeds", "mentions", "mention_roles"), ()),
            **dict.fromkeys(("pinned", "mention_everyone", "tts"), False),
        }


@dataclass
class Answer:
    kind: int
    data: dict
    message: Message | None
    seconds: float

    @property
    def content(self):
        return as_typed(self.data.get("content") or text_in(self.data.get("components", ())))

    @property
    def is_update(self):
        return self.kind == UPDATE

    @property
    def is_deferred(self):
        return self.kind in (THINKING, DEFERRED_UPDATE)


@dataclass(frozen=True)
class FakeMember:
    """A member, in one channel."""

    discord: object
    id: int
    channel_id: int = 50
    guild_id: int | None = GUILDS[0]
    permissions: int = 0
    locale: str = "en-US"
    installer: int | None = None  # whose own install brings the app here, if not the server's
    guild_locale: str = "en-US"
    features: tuple = ()  # of a server that the bot is not in

    @property
    def name(self):
        return f"M{self.id}"

    @property
    def user(self):
        return {"id": str(self.id), "username": self.name, "discriminator": "0", "avatar": None}

    @property
    def owners(self):
        return {"1": str(self.installer)} if self.installer else {"0": str(self.guild_id or 0)}

    @property
    def whereabouts(self):
        """The part of an interaction that says who sent it, and from where."""
        channel = {"id": str(self.channel_id), "type": 0, "name": "c", "position": 0}
        common = {"locale": self.locale, "authorizing_integration_owners": self.owners}
        if self.guild_id is None:
            return common | {"user": self.user, "channel": channel | {"type": 1}}
        roles = self.discord.holders.roles_of(self.guild_id, self.id)
        member = {"user": self.user, "roles": roles, "flags": 0, "permissions": self.permissions}
        common |= {
            "guild_locale": self.guild_locale,
            "guild": {"id": str(self.guild_id), "features": self.features},
        }
        return common | {"guild_id": str(self.guild_id), "channel": channel, "member": member}

    async def slash(self, command, **options):
        name, *subcommand = command.split()
        resolved = {"users": {}, "roles": {}, "attachments": {}}
        given = [{"name": key, **self._option(value, resolved)} for key, value in options.items()]
        if subcommand:
            given = [{"name": subcommand[0], "type": 1, "options": given}]
        data = {
            "id": command_id(name),
            "name": name,
            "type": 1,
            "options": given,
            "resolved": resolved,
        }
        return await self.discord.interact(self, 2, data)

    def _option(self, value, resolved):
        match value:
            case FakeMember():
                kind, group, payload = 6, "users", value.user
            case Role():
                kind, group, payload = 8, "roles", value.payload()
            case bytes():
                kind, group, payload = 11, "attachments", self.discord.upload(value)
            case _:
                return {"type": {str: 3, int: 4, bool: 5}[type(value)], "value": value}
        resolved[group][payload["id"]] = payload
        return {"type": kind, "value": payload["id"]}

    def press(self, message, label=None, custom_id=None):
        """The button is read now, even if the press is awaited later."""
        data = {"custom_id": custom_id or message.buttons[label], "component_type": 2}
        if label in message.choices:
            data = {"custom_id": "bj:menu", "component_type": MENU, "values": [data["custom_id"]]}
        return self.discord.interact(self, 3, data, message)

    async def submit(self, message, modal, typed):
        box = {"type": 18, "component": {"type": 4, "custom_id": "bet", "value": typed}}
        data = {"custom_id": modal.data["custom_id"], "components": [box]}
        return await self.discord.interact(self, 5, data, message)
