"""The games in released databases play on under this release."""

import shutil
from asyncio import gather, sleep
from random import Random

import pytest

from tests.support.databases import FIXTURES, sql
from tests.support.entrants import Field
from tests.support.fake_members import MANAGE_MESSAGES, Message


@pytest.fixture
def sqlite_url(tmp_path, request):
    return f"sqlite:///{shutil.copy(FIXTURES / request.param, tmp_path)}"


def on(fixture):
    return pytest.mark.parametrize("sqlite_url", [fixture], indirect=True)


def put_up_messages(world):
    """Give each stored game a blank post in its channel. Return those by mode and channel."""
    found = sql(world.url, "SELECT mode, channel_id, message_id FROM games WHERE message_id > 0")
    posts = {(mode, channel): Message(id_, channel, is_v2=True) for mode, channel, id_ in found}
    for post in posts.values():
        world.discord.messages[post.channel_id][post.id] = post
    return posts


def seated(world, user_id):
    ((guild_id, channel_id),) = sql(
        world.url, "SELECT guild_id, channel_id FROM seats WHERE user_id = :id", id=user_id
    )
    installer = None if guild_id else user_id
    return world.member(user_id, channel_id, guild_id=guild_id or 3 << 22, installer=installer)


@on("database-0004.db")
async def test_the_hands_of_format_0004_play_on(world):
    put_up_messages(world)
    await sleep(56 - world.clock.elapsed)  # to the time at which it was saved
    for user_id, expected in (
        (31, "### "),
        (11, " chips"),
        (61, "Your turn, **M62**"),
        (51, "### "),
    ):
        member = seated(world, user_id)
        table = (await member.slash("blackjack")).message
        assert table.ephemeral is (user_id == 11)
        assert expected in (await member.press(table, "Stay")).content
    assert "banned" in (await world.member(91).slash("blackjack")).content
    assert "break" in (await world.member(92).slash("blackjack", bet="10")).content
    assert "Challenge: 4 of 10" in (await world.member(21).slash("challenge")).content
    await sleep(3_000)
    assert sql(world.url, "SELECT id FROM rounds WHERE ended_at IS NULL") == []


@on("database-0004.db")
async def test_the_tournaments_of_format_0004_play_on(world):
    async def bring_back(channel_id):
        moderator = world.member(1, channel_id, permissions=MANAGE_MESSAGES)
        return (await moderator.slash("tournament")).message

    put_up_messages(world)
    await sleep(56 - world.clock.elapsed)
    stages = sql(world.url, "SELECT stage, channel_id FROM tournaments JOIN games USING (id)")
    sign_up, qualifier, final = [
        await bring_back(dict(stages)[stage]) for stage in ("sign-up", "qualifier", "final")
    ]
    assert (
        "You are in" in (await world.member(99, sign_up.channel_id).press(sign_up, "Enter")).content
    )
    entrant, finalist = world.member(5002001, 5002), world.member(5000001, 5000)
    table = (await entrant.press(qualifier, "Play")).message
    assert "round 3 of 3" in (await entrant.press(table, "Play again (10)")).content
    table = (await finalist.press(final, "Play")).message
    await sleep(1)
    assert "ready with 10" in (await finalist.press(table, "Bet 10")).content
    night = Field(world.discord, 0, Random(1))  # whose channel and members those are
    while night.message:
        await gather(night.step(), sleep(1))
    await sleep(3_000)
    assert sql(world.url, "SELECT DISTINCT stage FROM tournaments") == [("over",)]
    assert sql(world.url, "SELECT sum(trophies) FROM accounts")[0][0] > 0
    assert sql(world.url, "SELECT count(*) FROM tournaments WHERE opener_id IS NULL") == [(0,)]


@on("database-0001-tables.db")
async def test_a_button_of_the_first_release_says_how_to_bring_its_game_back(world):
    member = seated(world, 11)
    ((game_id, message_id),) = sql(
        world.url, "SELECT id, message_id FROM games JOIN seats ON id = game_id WHERE user_id = 11"
    )
    old = Message(message_id, member.channel_id, plain_content="Your hand")
    world.discord.messages[old.channel_id][old.id] = old
    for custom_id in (f"bj:stay:{game_id}:1:0", "bj:page:11:0:2", "bj:verify:1"):
        answer = await member.press(old, custom_id=custom_id)
        assert "`/blackjack` brings your game back" in answer.content
    table = (await member.slash("blackjack")).message
    assert "### You " in (await member.press(table, "Stay")).content
