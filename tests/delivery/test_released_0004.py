"""A database of format 0004 and its posted messages, under this release."""

import json
import shutil
from asyncio import sleep

import pytest

from tests.support.databases import FIXTURES, sql
from tests.support.visitors import GUILDS, Message

POSTED = json.loads((FIXTURES / "messages-0004.json").read_text(encoding="utf-8"))

# Who presses what on each message, and what the answer says.
PRESSES = {
    "final table": (5000001, "Bet 10", "ready with 10"),
    "solo in German": (31, "Halten", "### "),
    "private casino": (11, "Stay", " chips"),
    "shared casino": (61, "Stay", "Your turn, **M62**"),
    "on a user install": (51, "Stay", "### "),
    "challenge": (21, "Stay", "Challenge: 5 of 10"),
    "practice": (22, None, "of 4 right"),
    "sign-up": (99, "Enter", "M99"),
    "qualifier table": (5002001, "Play again (10)", "round 3 of 3"),
}


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{shutil.copy(FIXTURES / 'database-0004.db', tmp_path)}"


async def test_everything_plays_on(world, sqlite_url):
    messages = {title: Message(**fields) for title, fields in POSTED.items()}
    messages["on a user install"].owners = {"1": "51"}
    for message in messages.values():
        if not message.ephemeral:
            world.discord.messages[message.channel_id][message.id] = message
    await sleep(56 - world.clock.elapsed)  # to the time at which it was saved
    for title, (member_id, label, expected) in PRESSES.items():
        message, installer = messages[title], 51 if title == "on a user install" else None
        guild_id = 3 << 22 if installer else GUILDS[0]
        member = world.member(member_id, message.channel_id, guild_id=guild_id, installer=installer)
        answer = await member.press(message, label or next(iter(message.buttons)))
        await sleep(0 if answer.is_update else 6)
        assert expected in message.content, title
    assert "banned" in (await world.member(91).slash("blackjack")).content
    assert "break" in (await world.member(92).slash("blackjack", bet="10")).content
    assert "Dealer `" in (await world.member(71, 7).slash("blackjack")).content  # not in POSTED
    await sleep(3_000)
    assert sql(sqlite_url, "SELECT id FROM rounds WHERE ended_at IS NULL") == []
    assert messages["final"].buttons == messages["qualifier"].buttons == {}
