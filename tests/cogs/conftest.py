import logging

import pytest
from simcord.env import Env

from cogs import services
from tests.support.databases import audit
from tests.support.simulated import Server, make_bot


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.simcord(settle_timeout=60))


@pytest.fixture
def simcord_bot(sqlite_url, stack, coach, monkeypatch):
    # It looks every 50 ms for whether the bot has settled, which would be most of a test's time.
    monkeypatch.setattr(Env, "_validate_idle", lambda *_: 0.002)
    monkeypatch.setattr(services, "Coach", lambda: coach)
    return make_bot(sqlite_url)


@pytest.fixture
async def server(simcord_env, sqlite_url, caplog):
    server = Server(simcord_env)
    await simcord_env.settle()
    yield server
    await simcord_env.bot.unload_blackjack()
    # A test that expects an error checks the log, and then clears it.
    assert [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []
    assert audit(sqlite_url) == []
