import pytest

from tests.support.process import BotProcess
from tests.support.standin import TOKEN, stand_in


@pytest.fixture
async def discord():
    async with stand_in() as running:
        yield running
    assert running.problems == []


@pytest.fixture
async def bot(discord, tmp_path, sqlite_url):
    async with BotProcess(discord, tmp_path, DATABASE_URL=sqlite_url) as running:
        yield running
    assert TOKEN not in running.log
    assert "Traceback" not in running.log


@pytest.fixture
async def any_bot(discord, tmp_path, database_url):
    """The bot on each database in turn."""
    async with BotProcess(discord, tmp_path, DATABASE_URL=database_url) as running:
        yield running
    assert "Traceback" not in running.log
