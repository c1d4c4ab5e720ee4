"""The real bot on simcord, as members meet it."""

import re

import discord

import cogs
from blackjack.settings import Settings
from cogs.runtime.standalone import BlackjackBot
from cogs.views.words import AS_TEXT
from tests.support.components import BUTTON, MENU, as_typed, of_type, text_in


class BotInThisProcess(BlackjackBot):
    async def load_extension(self, name):
        """Set it up without discord.py, which at the end would forget every module of `cogs`."""
        await cogs.setup(self)


def make_bot(database_url, **settings):
    return BotInThisProcess(Settings(database_url=database_url, shard_count=1, **settings))


def components(message):
    message = getattr(message, "message", message)
    return [component.to_dict() for component in message.components]


def buttons(message):
    """Each button's label, and whether it is enabled."""
    return {
        each["label"]: not each.get("disabled") for each in of_type(BUTTON, components(message))
    }


def choices(message):
    """The value of each choice in the message's menu, by label."""
    menus = of_type(MENU, components(message))
    return {each["label"]: each["value"] for menu in menus for each in menu["options"]}


async def choose(member, message, label):
    """Choose from the message's menu, and return the answer."""
    return (await member.select(message, [choices(message)[label]], custom_id="bj:menu")).response


def text_of(message):
    message = getattr(message, "message", message)
    return as_typed(message.content or text_in(components(message))).replace(AS_TEXT, "")


def shown_hash(message, name):
    return re.search(rf"-# {name} `([0-9a-f]{{64}})`", message.content)[1]


class Server:
    def __init__(self, env):
        self.env = env
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("cards")
        self.ann, self.bo, self.cy, self.di, self.ed = map(
            self.member, ["Ann", "Bo", "Cy", "Di", "Ed"]
        )
        powers = discord.Permissions(manage_guild=True, manage_messages=True)
        self.admin = self.member("Admin", roles=[self.guild.create_role("A", permissions=powers)])

    @property
    def services(self):
        return self.env.bot.casino.services

    def member(self, name, **options):
        return self.guild.add_member(self.env.create_user("user", global_name=name), **options)

    async def say(self, member, command, /, channel=None, **options):
        """Run a slash command, and return the message that answers it."""
        result = await member.slash(channel or self.channel, command, **options)
        return result.response or result.followups[-1]

    async def play(self, member, /, channel=None, **options):
        channel = channel or self.channel
        answer = await self.say(member, "blackjack", channel, **options)
        assert not answer.ephemeral, answer.content
        return Game(self, channel, answer.id)

    async def restart(self, **settings):
        old = self.env.bot
        await old.unload_blackjack()
        await self.env.restart_bot(make_bot(old.blackjack_settings.database_url, **settings))

    async def skip(self, seconds):
        """Let hours pass, without each minute's look at the schedule: those take too long here."""
        self.env.bot.casino.housekeeping._appointments.cancel()
        await self.env.advance_time(seconds)

    def requests_since(self, count):
        return [(each.method, each.path.split("/")[1]) for each in self.env.http_requests[count:]]


class Game:
    """One game's message, always as it stands now."""

    def __init__(self, server, channel, message_id):
        self.server, self.channel, self.id = server, channel, message_id

    @property
    def message(self):
        return next(message for message in self.channel.history() if message.id == self.id)

    @property
    def is_deleted(self):
        return all(message.id != self.id for message in self.channel.history())

    @property
    def text(self):
        return text_of(self.message)

    @property
    def buttons(self):
        return buttons(self.message)

    async def press(self, member, label):
        """Press at a human pace, and return the answer."""
        await self.server.env.advance_time(0.6)
        with_its_amount = (each for each in self.buttons if each.startswith(f"{label} ("))
        result = await member.click(self.message, label=next(with_its_amount, label))
        assert result.acknowledged
        return result

    async def private(self, member, label):
        """Press a button that is answered privately and changes nothing."""
        before = self.text
        answer = (await self.press(member, label)).response
        assert answer.ephemeral
        assert self.text == before
        return answer

    async def bet(self, member, typed):
        return await member.submit_modal(await self.press(member, "Change bet"), {"bet": typed})

    async def more(self, member, *labels):
        """Press a button behind More, and any on what follows. Return the last answer."""
        panel = await self.private(member, "More")
        for label in labels:
            panel = (await member.click(panel, label=label)).response
        return panel
