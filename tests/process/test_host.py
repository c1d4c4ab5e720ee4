"""`load_extension("blackjack.cogs")`, in a real process that is somebody else's bot."""

import asyncio
import sys

import pytest

from blackjack.house.operating.application import hand_over
from blackjack.store.database import Database
from tests.support.databases import audit, sql
from tests.support.fake_members import FakeMember
from tests.support.host import (
    lay_out_as_installed,
    manage,
    play_beside_the_hosts_own,
    write_host,
    write_the_manuals_host,
)
from tests.support.process import BotProcess, eventually


@pytest.fixture
def host(discord, tmp_path, tmp_path_factory):
    packages = lay_out_as_installed(tmp_path_factory.mktemp("packages"))

    def run(script, **settings):
        settings = {"PYTHONPATH": str(packages), "DATABASE_URL": "mysql://its-own", **settings}
        return BotProcess(discord, tmp_path, (sys.executable, script), **settings)

    return run


async def test_the_manuals_bot_pays_for_a_solo_win(discord, host, tmp_path):
    async with host(write_the_manuals_host(tmp_path)) as bot:
        ann = FakeMember(discord, 1)
        hand = (await ann.slash("blackjack")).message
        while "You win" not in (await ann.press(hand, "Stay")).content:
            await asyncio.sleep(0.6)
            await ann.press(hand, "Play again")
            await asyncio.sleep(0.6)
        url = f"sqlite:///{tmp_path / 'blackjack.db'}"
        await eventually(lambda: sql(url, "SELECT * FROM ledger WHERE kind = 'host'"))
        assert "1,005 chips" in (await ann.slash("balance")).content
    assert "ERROR" not in bot.log
    assert discord.requests["sync"] == 1  # the host's own


@pytest.mark.parametrize(("kind", "intents"), [("Bot", "none"), ("AutoShardedBot", "default")])
async def test_a_hand_outlives_a_reload_beside_the_hosts_own(
    discord, host, tmp_path, database_url, kind, intents
):
    script = write_host(tmp_path, kind, intents)
    async with host(script, BLACKJACK_DATABASE_URL=database_url) as bot:
        await play_beside_the_hosts_own(discord)
        await eventually(lambda: sql(database_url, "SELECT * FROM stats WHERE decisions > 0"))
    assert "ERROR" not in bot.log
    assert audit(database_url) == []


async def test_unloading_leaves_the_process_as_it_was(discord, host, tmp_path, sqlite_url):
    (tmp_path / ".env").write_text(f'KEY="two\nlines"\nBLACKJACK_DATABASE_URL={sqlite_url}\n')
    async with host(write_host(tmp_path, loads_before_login=False)) as bot:
        ann = FakeMember(discord, 1)
        await asyncio.sleep(2.5)  # discord.py takes 2 s to call itself ready
        before = await manage(ann, "look")
        await manage(ann, "load")
        hand = (await ann.slash("blackjack")).message
        hint = (await ann.press(hand, "Hint")).message
        await eventually(lambda: "Your chance to win" in hint.content)
        assert len(bot.family()) == 2
        assert await manage(ann, "look") != before
        assert await manage(ann, "unload") == before
        (process,) = bot.family()
        assert not [file for file in process.open_files() if "test.db" in file.path]
        with Database(sqlite_url) as database:
            database.claim()
    assert "dotenv" not in bot.log
    assert "ERROR" not in bot.log


async def test_another_applications_database_is_let_go(discord, host, tmp_path, sqlite_url):
    with Database(sqlite_url) as database:
        hand_over(database, 901)
    async with host(write_host(tmp_path), BLACKJACK_DATABASE_URL=sqlite_url) as bot:
        await eventually(lambda: "belongs to application 901" in bot.log)
        await eventually(lambda: "test.db" not in str(bot.family()[0].open_files()))
        assert (await FakeMember(discord, 1).slash("balance")).content == "7 coins"
