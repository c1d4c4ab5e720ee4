"""The app on a member's own account, in places that have not installed it."""

from asyncio import sleep
from dataclasses import replace

import pytest

from tests.support.databases import sql
from tests.support.fake_members import USE_EXTERNAL_APPS
from tests.support.standin import Disconnect

FOREIGN = 99 << 22
FOR_SERVERS = {"balance", "daily", "leaderboard", "tournament", "blackjack-admin"}


@pytest.fixture
def ann(world):
    world.discord.closed_channels.add(50)
    yield world.member(11, guild_id=FOREIGN, installer=11, permissions=USE_EXTERNAL_APPS)
    assert not {"send", "edit", "delete"} & world.discord.requests.keys()
    for table in ("accounts", "games", "rounds", "challenges", "attempts", "scores"):
        assert sql(world.url, f"SELECT * FROM {table} WHERE guild_id <> 0") == []
    assert sql(world.url, f"SELECT * FROM guilds WHERE id = {FOREIGN}") == []


@pytest.mark.parametrize("guild_id", [FOREIGN, None])
async def test_a_table_is_played_with_whoever_joins_on_tokens_alone(world, ann, stack, guild_id):
    stack("10 10 10 9")
    ann = replace(ann, guild_id=guild_id)
    bo = replace(ann, id=12)
    first = (await ann.slash("blackjack", mode="table")).message
    await bo.press(first, "Join")
    table = (await ann.slash("blackjack")).message
    await ann.press(table, "Start")
    await sleep(125)  # both are played for, and nobody can be reminded
    assert "M11 wins with 20" in table.content
    assert first.is_deleted
    await sleep(2 * 86_400)
    assert sql(world.url, "SELECT * FROM games") == []


async def test_there_are_questions_but_no_chips(world, ann, stack):
    stack("10 9 9")
    solo = (await ann.slash("blackjack")).message
    await ann.press(solo, "Stay")
    assert "Play for chips" not in solo.buttons
    assert "only in servers that have added" in (await ann.slash("blackjack", bet="10")).content
    assert "has added the bot" in (await ann.slash("daily")).content
    assert "is private" in (await ann.slash("history", member=replace(ann, id=12))).content
    guide = (await ann.slash("help")).message
    assert "bet:100" not in guide.content
    await ann.press(guide, "Commands")
    assert [name for name in FOR_SERVERS if name in guide.content] == []
    for command in ("challenge", "practice"):
        question = (await ann.slash(command)).message
        await sleep(5)
        assert (await ann.press(question, "Hit")).content[0] in "✓✗"
    assert sql(world.url, "SELECT * FROM ledger") == []


@pytest.mark.parametrize("how", ["foreseen", "unforeseen", "reply lost"])
async def test_a_reply_that_is_forced_private_becomes_a_private_game(world, ann, stack, how):
    async def lose_the_reply(kind, where):
        world.discord.trouble_afterwards = None
        raise Disconnect

    stack("2 8 10 9")
    world.discord.private_channels.add(50)
    if how == "foreseen":
        ann = replace(ann, permissions=0)
    if how == "reply lost":
        world.discord.trouble_afterwards = lose_the_reply
    table = (await ann.slash("blackjack")).message
    await sleep(10)
    await ann.press(table, "Hit")
    await sleep(610)
    assert "You lose, 10 to 19" in table.content


async def test_a_private_reply_does_not_take_a_table_from_the_others(world, ann):
    table = (await ann.slash("blackjack", mode="table")).message
    world.discord.private_channels.add(50)
    await replace(ann, id=12).slash("blackjack", mode="table")
    await sleep(10)
    assert "M12" in table.content
    assert (await ann.press(table, "Start")).is_update


@pytest.mark.parametrize(("shown", "taken"), [(False, False), (True, True), (True, False)])
async def test_the_commands_sync_whatever_the_portal_says(world, shown, taken):
    world.kill()
    world.discord.shows_user_installs, world.discord.takes_user_installs = shown, taken
    world.discord.commands = []
    await world.start()
    assert len(world.discord.commands) == 15
    for command in world.discord.commands:
        if command["name"] in FOR_SERVERS:
            assert (command["integration_types"], command["contexts"]) == ([0], [0])
        else:
            expected = ([0, 1], [0, 1, 2]) if taken else ([0], [0, 1])
            assert (command["integration_types"], command["contexts"]) == expected


@pytest.mark.parametrize("installers", [(11, None), (None, 11)])
async def test_games_under_both_installs_go_on_in_one_channel(world, stack, installers):
    stack("10 9 9", "10 9 9")
    before, after = (world.member(11, installer=installer) for installer in installers)
    first = (await replace(before, permissions=USE_EXTERNAL_APPS).slash("blackjack")).message
    second = (await replace(after, permissions=USE_EXTERNAL_APPS).slash("blackjack")).message
    for table in (first, second):
        assert (await after.press(table, "Stay")).is_update
        assert "Play again" in table.buttons
