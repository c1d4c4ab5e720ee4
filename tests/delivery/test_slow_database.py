"""A slow database defers an answer, which then shows whom it would have shown."""

import asyncio

import pytest

from blackjack.store.database import TIMEOUT_SECONDS
from tests.support.databases import sql
from tests.support.standin import Failure


def public(world):
    return list(world.discord.messages[50].values())


async def slowly(world, interacting, seconds=2):
    with world.database_slow(seconds):
        answer = await interacting
        await asyncio.sleep(8)
    await asyncio.sleep(5)
    assert answer.is_deferred
    return answer


async def test_a_public_game_is_posted_without_access_to_the_channel(world):
    world.discord.closed_channels.add(50)
    ann = world.member(11)
    await slowly(world, ann.slash("blackjack"))
    (table,) = public(world)
    assert world.discord.private == []
    await slowly(world, ann.press(table, "Stay"))
    assert "Play again" in table.buttons


async def test_a_private_game_leaves_no_trace_in_the_channel(world):
    answer = await slowly(world, world.member(11).slash("blackjack", private=True))
    assert "Stay" in answer.message.buttons
    assert public(world) == []


async def test_a_refusal_stays_private(world):
    answer = await slowly(world, world.member(11).slash("blackjack", bet="1"))
    assert "Bets here run from" in answer.message.content
    assert public(world) == []


@pytest.mark.parametrize(
    ("command", "is_public"),
    [
        ("stats", True),
        ("leaderboard", True),
        ("tournament", True),
        ("daily", False),
        ("help", False),
    ],
)
async def test_an_answer_is_as_public_as_a_quick_one(world, command, is_public):
    await slowly(world, world.member(11).slash(command))
    (shown,) = public(world) + world.discord.private
    assert shown.content
    assert shown.ephemeral != is_public


async def test_play_gives_a_table_and_leaves_the_tournaments_message(world):
    members = [world.member(number) for number in range(11, 16)]
    board = (await members[0].slash("tournament")).message
    for member in members:
        await member.press(board, "Enter")
    await asyncio.sleep(10)
    await members[0].press(board, "Start")
    await asyncio.sleep(10)
    (board,) = world.tables()
    await slowly(world, members[0].press(board, "Play"))
    assert len(world.private_tables()) == 1
    assert "Play" in board.buttons


async def test_a_note_does_not_replace_a_table_whose_first_edit_failed(world, stack):
    async def fail_once(kind, where):
        if kind == "original":
            world.discord.trouble = None
            raise Failure(403, 50001)

    stack("10 9 7 9")
    ann = world.member(11)
    await ann.slash("blackjack", bet="50", private=True)
    await asyncio.sleep(2)
    world.discord.trouble = fail_once
    await slowly(world, ann.slash("blackjack", bet="20", private=True))
    assert world.discord.problems == []
    assert len(world.private_tables()) == 1
    assert "Finish this hand first" in world.discord.private[-1].content


async def test_a_form_that_comes_too_late_says_so(world):
    ann = world.member(11)
    table = (await ann.slash("blackjack", mode="casino")).message
    label = next(each for each in table.buttons if "…" in each or "Change" in each)
    await slowly(world, ann.press(table, label))
    assert "nothing was changed" in world.discord.private[-1].content


async def test_past_the_limit_nothing_was_changed(world):
    with world.database_slow(TIMEOUT_SECONDS + 5):
        answer = await world.member(11).slash("daily")
        await asyncio.sleep(TIMEOUT_SECONDS - 3)
        assert not answer.message.content
        await asyncio.sleep(20)
    assert "nothing was changed" in answer.message.content
    assert sql(world.url, "SELECT * FROM ledger") == []
