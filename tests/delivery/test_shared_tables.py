"""What Discord's outages, filters and phones do to a table."""

from asyncio import sleep
from dataclasses import replace

import pytest

from cogs.delivery.display import PUBLIC_POSTS_A_MINUTE
from tests.delivery.test_clocks import idle_moves
from tests.support.fake_members import USE_EXTERNAL_APPS
from tests.support.standin import Failure


async def fail_with_503(kind, where):
    raise Failure(503, 0)


@pytest.mark.parametrize("presses", [True, False])
async def test_no_turn_ends_while_the_api_is_down(world, stack, presses):
    stack("6 10 9 5 9 8")
    ann, bo = world.member(11), world.member(12)
    table = (await ann.slash("blackjack", mode="casino")).message
    await bo.press(table, "Join (10)")
    await ann.press(table, "Bet 10")
    await sleep(20)
    world.discord.trouble = fail_with_503
    if presses:
        assert await ann.press(table, "Hint") is None
    await sleep(300)
    world.discord.trouble = None
    await sleep(55)
    assert idle_moves(world) == 0
    await sleep(30)
    assert idle_moves(world) == 1


async def test_a_visit_cuts_a_lone_hands_time_with_a_mention_and_then_gives_it_back(world, stack):
    stack("10 9 6 8")
    ann, bo = world.member(11), world.member(12)
    table = (await ann.slash("blackjack", mode="casino")).message
    await ann.press(table, "Bet 10")
    await sleep(100)
    await bo.press(table, "Join (10)")
    await sleep(40)
    assert [each for each in world.discord.messages[50].values() if "<@11>" in each.content]
    await bo.press((await bo.press(table, "More")).message, "Leave")
    await sleep(590)
    assert idle_moves(world) == 0
    await sleep(20)
    assert idle_moves(world) == 1


async def test_a_game_that_automod_blocks_goes_on_in_private_and_says_so(world, stack):
    stack("5S 4H")
    ann = world.member(11, guild_id=99 << 22, installer=11, permissions=USE_EXTERNAL_APPS)
    public = (await ann.slash("blackjack", private=False)).message
    world.discord.automod_channels.add(50)
    await ann.press(public, "Hit")
    await sleep(2)
    (private,) = world.private_tables()
    assert "**9**" in private.content
    assert "so only you see it" in private.content
    await ann.press(private, "Stay")
    assert "Play again" in private.buttons


async def test_a_refused_picture_is_logged_once_and_counted(world, caplog):
    world.discord.refuses_files = True
    ann = world.member(11)
    await ann.press((await ann.slash("blackjack")).message, "Stay")
    assert caplog.text.count("A picture was refused in channel 50") == 1
    registry = world.bot.casino.services.metrics.registry
    assert registry.get_sample_value("blackjack_refused_pictures_total") == 1


async def test_four_members_who_use_the_command_leave_one_message(world):
    for member_id in range(11, 15):
        await world.member(member_id).slash("blackjack", mode="casino")
        await sleep(1)
    assert len(world.discord.messages[50]) == 1


async def test_a_moved_message_that_holds_a_result_stays(world, stack):
    stack("A 9 K 9", "10 9 8 9")
    ann = world.member(11)
    result = (await ann.slash("blackjack", bet="100")).message
    await ann.slash("blackjack", bet="100")
    await sleep(1)
    assert (result.is_deleted, result.buttons) == (False, {})
    assert "Blackjack! +150" in result.content


async def test_one_member_can_post_only_so_often(world):
    ann, answers = world.member(11), []
    for second in range(59):
        answers.append(await replace(ann, channel_id=50 + second).slash("blackjack", mode="table"))
        await sleep(1)
    assert sum(not answer.message.ephemeral for answer in answers) == PUBLIC_POSTS_A_MINUTE
    assert "too many posts" in answers[-1].content
    assert not (await world.member(12).slash("blackjack", mode="table")).message.ephemeral
    await sleep(2)
    assert not (await ann.slash("blackjack", mode="table")).message.ephemeral
