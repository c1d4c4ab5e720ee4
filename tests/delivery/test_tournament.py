import re
from asyncio import gather, sleep
from itertools import pairwise
from random import Random

import pytest

from tests.support.databases import sql
from tests.support.entrants import Field
from tests.support.fake_members import MANAGE_SERVER
from tests.support.standin import Disconnect, Failure
from tests.support.virtual_time import START


def plain_messages(world, channel_id):
    return [each for each in world.discord.messages[channel_id].values() if not each.is_v2]


def mentioned(world, channel_id):
    return [re.findall(r"<@(\d+)>", each.content) for each in plain_messages(world, channel_id)]


async def start(night):
    board = (await night.open()).message
    for member in night.members:
        await member.press(board, "Enter")
    await sleep(6)
    await night.host.press(board, "Start")
    await sleep(8)
    return board


async def test_the_board_keeps_up_but_is_edited_at_most_every_five_seconds(world):
    night, edited_at = Field(world.discord, 0, Random(1), size=12), []
    sign_up = await start(night)
    board = night.board
    assert sign_up.is_deleted
    world.discord.on_change = lambda message: (
        message is board and edited_at.append(world.clock.elapsed)
    )
    for _ in range(300):
        if night.message and len(plain_messages(world, night.channel_id)) < 2:
            await sleep(3)  # or all would have bet before they could be mentioned
        await gather(night.step(), sleep(1))
        if board.is_deleted:  # the podium has taken its place
            break
    gaps = [later - earlier for earlier, later in pairwise(edited_at[:-1])]
    assert len(gaps) >= 5
    assert min(gaps) >= 5
    assert list(map(len, mentioned(world, night.channel_id))) == [12, 4]
    *_, podium = world.discord.messages[night.channel_id].values()
    assert podium.content.startswith("### 🏆")
    assert len(podium.attachments) == 1


async def test_two_hundred_are_each_mentioned_once_whatever_fails(world):
    night, allowed = Field(world.discord, 0, Random(1), size=0), []
    night.members = [world.member(10**19 // 2 + n, night.channel_id) for n in range(200)]

    async def lose_the_second_reply(kind, where):
        if users := (world.discord.last_body or {}).get("allowed_mentions", {}).get("users"):
            allowed.append(users)
            if len(allowed) == 2:
                raise Disconnect

    world.discord.trouble_afterwards = lose_the_second_reply
    await start(night)
    await sleep(60)
    told = [int(each) for message in mentioned(world, night.channel_id) for each in message]
    assert sorted(told) == [member.id for member in night.members]
    assert {int(each) for users in allowed for each in users} == set(told)
    assert max(map(len, allowed)) <= 100
    assert max(len(each.content) for each in plain_messages(world, night.channel_id)) <= 2_000


async def test_a_small_field_is_mentioned_once_below_its_final(world):
    night = Field(world.discord, 0, Random(1), size=3)
    await start(night)
    await sleep(40)
    board, final, call = world.discord.messages[night.channel_id].values()
    assert (board, final) == (night.board, night.message)
    assert (call.content.count("<@"), f"/{final.id}" in call.content) == (3, True)


@pytest.mark.parametrize("size", [2, 5])
async def test_the_clock_stops_while_discord_fails(world, size):
    async def fail(*_):
        raise Failure(503)

    night = Field(world.discord, 0, Random(1), size=size)
    await start(night)
    world.discord.trouble = fail
    await sleep(180)
    world.discord.trouble = None
    await sleep(48 if size == 2 else 120)
    assert sql(world.url, "SELECT stage FROM tournaments") == [
        ("final" if size == 2 else "qualifier",)
    ]
    assert sql(world.url, "SELECT * FROM rounds") == []
    await sleep(60)
    assert sql(world.url, "SELECT * FROM stacks WHERE forfeited > 0 OR rounds > 0")


async def test_manage_server_counts_as_a_moderator(world):
    board = (await world.member(1).slash("tournament")).message
    manager = world.member(2, permissions=MANAGE_SERVER)
    question = (await manager.press(board, "Cancel")).message
    assert list(question.buttons) == ["End the tournament", "Go back"]
    await manager.press(question, "End the tournament")
    await sleep(6)
    assert "**M2** cancelled it" in board.content


async def test_a_weekly_night_runs_with_nobody_there_to_start_it(world):
    """The clock begins on a Friday, at 08:00 UTC."""
    admin = world.member(1, permissions=MANAGE_SERVER)
    await admin.slash("blackjack-admin set", timezone="berlin")
    answer = await admin.slash("tournament", at="sat 09:10", weekly=True)
    assert f"<t:{START + 86_400 + 600}:F>" in answer.content
    assert world.tables() == []
    await sleep(700)
    (board,) = world.tables()
    for number in (11, 12):
        await world.member(number).press(board, "Enter")
    world.kill()
    world.clock.jump(86_000)
    await world.start()
    await sleep(86_400 + 610 - world.clock.elapsed)
    assert mentioned(world, 50) == [["11", "12"]]
    overview = (await admin.slash("blackjack-admin show")).message
    assert "<#50> · Sat 09:10 (Europe/Berlin)" in overview.content
    assert "Manage Server" in (await world.member(11).press(overview, "End series 1")).content
    await admin.press(overview, "End series 1")
    assert "End series 1" not in overview.buttons
    assert sql(world.url, "SELECT * FROM series") == []


async def test_a_series_needs_its_channel(world):
    admin = world.member(1, permissions=MANAGE_SERVER)
    await admin.slash("tournament", at="sat 08:10", weekly=True)
    world.discord.closed_channels.add(50)
    assert "able to post" in (await admin.slash("tournament", at="20:00")).content
    await sleep(800)
    assert "could not post there" in (await admin.slash("blackjack-admin log")).content


async def test_where_only_tokens_work_play_brings_the_final(world):
    night = Field(world.discord, 0, Random(1), size=2)
    world.discord.closed_channels.add(night.channel_id)
    board = (await night.open()).message
    for _ in range(300):
        await gather(night.step(), sleep(1))
        if not board.buttons:
            break
    assert board.content.startswith("### 🏆")


async def test_where_only_tokens_work_the_entrants_are_still_mentioned(world):
    night = Field(world.discord, 0, Random(1), size=5)
    world.discord.closed_channels.add(night.channel_id)
    await start(night)
    await sleep(20)
    assert list(map(len, mentioned(world, night.channel_id))) == [5]


async def test_a_press_retires_a_sign_up_that_could_not_be_deleted(world):
    async def refuse_deleting(kind, where):
        if kind.startswith("delete"):
            raise Failure(403, 50001)

    night = Field(world.discord, 0, Random(1), size=5)
    world.discord.trouble = refuse_deleting
    sign_up = await start(night)
    world.discord.trouble = None
    assert not sign_up.is_deleted
    await night.members[0].press(sign_up, "Enter")
    await sleep(10)
    assert sign_up.is_deleted


async def test_a_press_takes_back_a_new_message_that_could_not_be_edited(world):
    async def refuse_editing(kind, where):
        if kind == "edit":
            raise Failure(403, 50001)

    night = Field(world.discord, 0, Random(1), size=5)
    world.discord.trouble = refuse_editing
    await start(night)
    world.discord.trouble = None
    _, stray = world.tables(night.channel_id)
    await night.members[0].press(stray, "Play")
    await sleep(15)
    assert world.tables(night.channel_id) == [stray]


async def test_a_post_whose_reply_was_lost_is_found_after_a_newer_one(world):
    async def lose_the_reply(kind, where):
        if kind == "send":
            world.discord.trouble_afterwards = None
            await night.host.slash("tournament")
            raise Disconnect

    night = Field(world.discord, 0, Random(1), size=5)
    world.discord.trouble_afterwards = lose_the_reply
    await start(night)
    await sleep(30)
    assert len(world.tables(night.channel_id)) == 1
