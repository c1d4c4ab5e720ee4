"""A database and its posted messages, as the first release left them, under this one."""

import json
import shutil

from tests.support.databases import FIXTURES, audit, sql
from tests.support.process import BotProcess
from tests.support.visitors import Message, Visitor

POSTED = json.loads((FIXTURES / "messages-0001-tables.json").read_text(encoding="utf-8"))

# Who presses what on each message, and what it then says.
PRESSES = {
    "solo": (11, "Stay", "### You "),
    "countdown": (21, "Join (10)", "Dealer `"),
    "casino turn": (31, "Stay", "Your turn, **M32**"),
    "lobby": (41, "Add bot", "**Bot 1**\n**Bot 2**"),
    "a former player": (99, "Join (10)", "**A former player** "),
    "bet above the balance": (
        99,
        "Join (10)",
        "A bet of 200 is more than the 150.5 chips in hand.",
    ),
    "sat out twice": (99, "Join (10)", "the seat. The minimum bet of 10 is more than the 3 chips"),
    "missed two turns": (99, "Join", "A player missed two turns in a row"),
    "reset": (99, "Join (10)", "An admin has since reset everyone's chips."),
    "bet outside the limits": (99, "Join (10)", "Bets here run from 10 to 150 chips, not 200."),
}


async def test_posted_buttons_play_on_and_stored_english_loads(discord, tmp_path):
    shutil.copy(FIXTURES / "database-0001-tables.db", "blackjack.db")
    url, messages = "sqlite:///blackjack.db", {}
    for title, posted in POSTED.items():
        message = Message(int(posted["id"]), posted["channel_id"])
        message.apply(posted)
        messages[title] = discord.messages[message.channel_id][message.id] = message
    assert sql(url, "SELECT * FROM alembic_version") == [("0001",)]
    async with BotProcess(discord, tmp_path) as bot:
        for title, (member_id, label, expected) in PRESSES.items():
            message = messages[title]
            member = Visitor(discord, member_id, message.channel_id, POSTED[title]["guild_id"])
            assert (await member.press(message, label)).is_update, title
            assert message.is_v2
            assert expected in message.content, title
    assert "ERROR" not in bot.log
    assert audit(url) == []
