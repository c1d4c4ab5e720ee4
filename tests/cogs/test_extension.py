"""The extension inside somebody else's bot. tests/process/test_host.py has the real loading."""

import logging
import re
from decimal import Decimal

import discord
import pytest
from discord.ext import commands

import cogs
from blackjack import NotEnoughChipsError, PlayerResult
from blackjack.settings import FAMILIES
from blackjack.settings.sources import SettingsError
from cogs.views.command_names import CommandNames
from scripts import messages
from tests.support.databases import audit, sql
from tests.support.simulated import Server, text_of

ITS_OWN = {"balance", "broken", "load"}
EVERY_COMMAND = {"blackjack", *(name for family in FAMILIES.values() for name in family)}


class Host(commands.Bot):
    """It has a `/balance`, a button, a cog named Admin, and mentions that let everything ping."""

    def __init__(self):
        super().__init__("!", intents=discord.Intents.default())
        self.results, self.errors = [], []

        @self.tree.command()
        async def balance(interaction):
            view = discord.ui.View().add_item(button := discord.ui.Button(label="Mine"))
            button.callback = lambda press: press.response.send_message("the host's button")
            await interaction.response.send_message("the host's balance", view=view)

        @self.tree.command()
        async def broken(interaction):
            raise KeyError

        @self.tree.command()
        async def load(interaction):
            await cogs.setup(self)
            await self.tree.sync()
            await interaction.response.send_message("loaded", ephemeral=True)

        @self.tree.error
        async def on_error(interaction, error):
            self.errors.append(error)
            await interaction.response.send_message("the host's apology")

    async def setup_hook(self):
        await self.add_cog(type("Admin", (commands.Cog,), {})())

    async def on_blackjack_result(self, result):
        self.results.append(result)


@pytest.fixture
def simcord_bot(simcord_bot, sqlite_url, monkeypatch):
    monkeypatch.setenv("BLACKJACK_DATABASE_URL", sqlite_url)
    monkeypatch.setenv("DATABASE_URL", "mysql://the-hosts-own")
    return Host()


@pytest.fixture
async def load(simcord_env, sqlite_url):
    """Load the extension into a host that is ready already, and return its server."""
    bot = simcord_env.bot

    async def load():
        server = Server(simcord_env)
        await bot.tree.sync()
        assert (await server.say(server.admin, "load")).content == "loaded"
        return server

    yield load
    await bot.remove_cog("Blackjack")
    assert audit(sqlite_url) == []


def commands_of(bot):
    return {command.name for command in bot.tree.get_commands()}


async def test_the_hosts_own_commands_buttons_and_errors_stay_its_own(load, caplog, sqlite_url):
    server = await load()
    theirs = await server.say(server.ann, "balance")
    assert (await server.ann.click(theirs, label="Mine")).response.content == "the host's button"
    assert (await server.say(server.ann, "broken")).content == "the host's apology"
    assert [type(error.original) for error in server.env.errors] == [KeyError]
    assert len(server.channel.history(viewer=server.ann)) == 3
    assert sql(sqlite_url, "SELECT * FROM guilds WHERE used_at IS NOT NULL") == []
    assert "1,000 chips" in (await server.say(server.ann, "blackjack-balance")).content
    (line,) = (r.getMessage() for r in caplog.records if r.levelno >= logging.WARNING)
    assert line == "This bot has a /balance, so blackjack's is /blackjack-balance"
    cog = await server.env.bot.remove_cog("Blackjack")
    with pytest.raises(RuntimeError, match="has been unloaded"):
        await cog.balance(1, 2)
    assert commands_of(server.env.bot) == ITS_OWN
    listeners = {name for name, each in server.env.bot.extra_events.items() if each}
    assert listeners == {"on_command_error"}  # simcord's


async def test_loading_asks_nothing_of_discord_but_the_commands_ids(simcord_env, load):
    seen = len(simcord_env.http_requests)
    await cogs.setup(simcord_env.bot)
    await simcord_env.settle()
    assert [each.method for each in simcord_env.http_requests[seen:]] == ["GET"]
    assert simcord_env.bot.tree.translator is None


async def test_commands_are_named_as_they_are_and_can_be_tapped(load):
    server = await load()
    ids = {each.name: each.id for each in await server.env.bot.tree.fetch_commands()}
    await server.say(server.ann, "stats")  # the host synced after the extension had loaded
    start = await server.say(server.ann, "help")
    page = (await server.ann.click(start, label="Commands")).response.content
    assert f"</daily:{ids['daily']}> </blackjack-balance:{ids['blackjack-balance']}>" in page
    assert "`/mydata`" in page  # a group cannot be tapped


async def test_commands_that_are_synced_to_one_server_can_be_tapped_there(simcord_env, load):
    server, tree = Server(simcord_env), simcord_env.bot.tree
    await cogs.setup(simcord_env.bot)
    tree.copy_global_to(guild=server.guild)
    ids = {each.name: each.id for each in await tree.sync(guild=server.guild)}
    await server.say(server.ann, "stats")
    text = (await server.say(server.ann, "help")).content
    assert f"</blackjack:{ids['blackjack']}> `mode:solo`" in text
    elsewhere = simcord_env.bot.get_cog("Blackjack").casino.directory.language("en-US", 5)
    assert elsewhere.command("blackjack mode:solo") == "`/blackjack mode:solo`"


@pytest.mark.parametrize(
    ("typed", "gone"),
    [
        ("", set()),
        ("Chips, help", {*FAMILIES["chips"], "help"}),
        ("all", EVERY_COMMAND - {"blackjack"}),
    ],
)
async def test_families_can_be_left_out(load, monkeypatch, typed, gone):
    monkeypatch.setenv("BLACKJACK_LEAVE_OUT", typed)
    ours = commands_of((await load()).env.bot) - ITS_OWN
    assert {name.replace("blackjack-balance", "balance") for name in ours} == EVERY_COMMAND - gone


async def test_a_family_that_does_not_exist_is_named(monkeypatch):
    monkeypatch.setenv("BLACKJACK_LEAVE_OUT", "daily")
    with pytest.raises(SettingsError, match=r"no family 'daily'.*chips"):
        await cogs.setup(Host())


async def test_with_blackjack_alone_nothing_else_is_advised(load, monkeypatch, stack):
    monkeypatch.setenv("BLACKJACK_LEAVE_OUT", "all")
    server = await load()
    stack("10 10 8 9")
    game = await server.play(server.ann, bet="all")
    await game.press(server.ann, "Stay")
    broke = await server.say(server.ann, "blackjack", bet="10")
    seen = [game.text, text_of(broke), text_of(await game.private(server.ann, "More"))]
    assert set(re.findall(r"`/([a-z-]+)", " ".join(seen))) <= {"blackjack"}
    assert seen[1].endswith("0 chips. `/blackjack mode:solo` needs no chips.")
    assert not re.search(r"(?m)^-# *$", seen[2])


def test_every_text_names_commands_in_the_one_way_that_can_be_rewritten():
    alone = CommandNames(left_out=frozenset(EVERY_COMMAND))
    named = rf"(?<![\w}}])/({'|'.join(EVERY_COMMAND)})\b"
    texts = [each.id for each in messages.collect()]
    for text in (form for each in texts for form in ([each] if isinstance(each, str) else each)):
        assert not re.search(named, alone.put_in(text)), text


async def test_a_name_that_looks_like_a_command_stays_a_name(load, monkeypatch):
    monkeypatch.setenv("BLACKJACK_LEAVE_OUT", "chips")
    server = await load()
    assert "daily" in text_of(await server.say(server.member("`/daily`"), "stats"))


async def test_a_host_hears_of_each_round_once_it_is_committed(load, stack):
    server = await load()
    results = server.env.bot.results
    stack("10 10 10 9", "10 9 9", "10 10 10 10 9 9 9 9")
    game = await server.play(server.ann, bet="25")
    assert results == []
    await game.press(server.ann, "Stay")
    secret = await server.say(server.bo, "blackjack", private=True)
    await server.bo.click(secret, label="Stay")
    table = await server.play(server.cy, mode="table")
    await table.press(server.cy, "Simulate")
    for _ in range(20):
        await server.env.advance_time(3)
    assert [(each.mode, each.is_private, each.players) for each in results] == [
        ("casino", False, (PlayerResult(server.ann.id, "win", 25, 25),)),
        ("solo", True, (PlayerResult(server.bo.id, "loss", 0, 0),)),
        ("table", False, ()),
    ]
    assert (results[0].guild_id, results[0].channel_id) == (server.guild.id, server.channel.id)


async def test_a_round_that_is_not_committed_is_not_announced(load, stack, monkeypatch, caplog):
    server = await load()
    stack("10 10 10 9")
    game = await server.play(server.ann, bet="25")
    with monkeypatch.context() as patch:
        patch.setattr("blackjack.house.tables.press.take_snapshot", None)  # after the payout
        await game.private(server.ann, "Stay")
    assert server.env.bot.results == []


async def test_an_adjustment_takes_effect_once_and_through_the_ledger(load, sqlite_url):
    server = await load()
    cog, ann = server.env.bot.get_cog("Blackjack"), (server.guild.id, server.ann.id)
    assert await cog.balance(*ann) == 1_000
    assert sql(sqlite_url, "SELECT * FROM accounts") == []
    key = f"gift to {server.ann.id}"
    assert [await cog.adjust(*ann, Decimal("2.5"), key=key) for _ in "ab"] == [1_002.5, 1_002.5]
    with pytest.raises(ValueError, match="another member or amount"):
        await cog.adjust(*ann, 3, key=key)
    with pytest.raises(NotEnoughChipsError, match=r"1,002\.5"):
        await cog.adjust(*ann, -1_003, key="fee")
    assert await cog.adjust(*ann, -1_002, key="fee") == Decimal("0.5")  # a refusal uses no key
    assert await cog.adjust(server.guild.id + 1, server.ann.id, 1, key="fee") == 1_001
    moved = sql(sqlite_url, "SELECT amount FROM ledger WHERE kind = 'host' ORDER BY id")
    assert moved == [(25,), (-10_020,), (10,)]
    assert str(server.ann.id) not in str(sql(sqlite_url, "SELECT * FROM adjustments"))
    assert "0.5" not in (await server.say(server.bo, "leaderboard")).content  # she has no name yet
    await server.say(server.ann, "blackjack-balance")
    assert "Ann" in (await server.say(server.cy, "leaderboard", by="balance")).content


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"chips": 0.25}, "one decimal"),
        ({"chips": "5"}, "one decimal"),
        ({"chips": True}, "one decimal"),
        ({"chips": float("nan")}, "one decimal"),
        ({"chips": 10**30}, "at most"),
        ({"key": ""}, "key must"),
        ({"key": "k" * 201}, "key must"),
        ({"guild_id": None}, "Discord ids"),
        ({"member_id": "5"}, "Discord ids"),
    ],
)
async def test_a_bad_adjustment_says_what_is_wrong(load, sqlite_url, change, complaint):
    cog = (await load()).env.bot.get_cog("Blackjack")
    with pytest.raises(ValueError, match=complaint):
        await cog.adjust(**{"guild_id": 1, "member_id": 2, "chips": 5, "key": "k"} | change)
    assert sql(sqlite_url, "SELECT * FROM ledger") == []
