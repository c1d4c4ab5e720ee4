import logging
import sys

import pytest

from tests.support import world as worlds
from tests.support.databases import audit

collect_ignore_glob = [] if sys.platform == "linux" else ["*"]  # see tests/support/virtual_time.py


@pytest.fixture
async def world(sqlite_url, coach, stack, caplog):
    async with worlds.world(sqlite_url, coach) as running:
        yield running
    assert running.discord.problems == []
    assert [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []
    assert audit(sqlite_url) == []
