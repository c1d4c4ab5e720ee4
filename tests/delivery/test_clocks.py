"""A member's clock runs only while they can see their turn, and the bot can hear and serve them."""

from asyncio import sleep

import pytest

from cogs.dispatch import router
from tests.support.databases import sql
from tests.support.fake_members import GUILDS
from tests.support.standin import Failure

DAY = 24 * 3_600


def idle_moves(world):
    return sum(record.count('"idle"') for (record,) in sql(world.url, "SELECT record FROM rounds"))


def staked(world):
    return sql(world.url, "SELECT sum(in_play) FROM accounts")[0][0] / 10


@pytest.fixture
async def table(world, stack):
    """M11 is on turn at a shared table, and has used 20 of their 60 seconds."""
    stack("10 10 9 8")
    message = (await world.member(11).slash("blackjack", mode="table")).message
    await world.member(12).press(message, "Join")
    await world.member(11).press(message, "Start")
    await sleep(20)
    return message


async def has_its_time_back(world):
    """Up to ten seconds more may be given, as the bot knows only its last heartbeat."""
    await sleep(39)
    assert idle_moves(world) == 0
    await sleep(25)
    assert idle_moves(world) == 1


def refuse_everything(world):
    async def refuse(kind, where):
        raise Failure(403, 160005)

    world.discord.trouble = refuse


async def test_an_undisturbed_turn_takes_its_time_and_no_more(world, table):
    await sleep(39.9)
    assert idle_moves(world) == 0
    await sleep(1.5)  # the last check, and the ticks on either side of it
    assert idle_moves(world) == 1


async def test_a_suspended_process_gives_the_time_back(world, table):
    world.clock.jump(70)
    await has_its_time_back(world)


async def test_a_crash_gives_the_time_back(world, table):
    world.kill()
    await sleep(500)
    await world.start()
    await has_its_time_back(world)


@pytest.mark.parametrize("seconds", [45, 75], ids=["unnoticed", "reconnected"])
async def test_a_silent_gateway_gives_the_time_back(world, table, seconds):
    async with world.discord.gateway.silence():
        await sleep(seconds - 3)
        await world.member(13).press(table, "Join")  # which is served first, on its return
    await has_its_time_back(world)
    assert world.discord.gateway.resumes == (seconds > 60)
    assert "**M13**" in table.content


async def test_a_database_outage_gives_the_time_back(world, table):
    with world.database_away():
        await sleep(75)
    await world.member(13).press(table, "Join")
    await has_its_time_back(world)


async def test_a_member_who_is_turned_away_gets_time_to_try_again(world, table, monkeypatch):
    await sleep(39)
    with monkeypatch.context() as patch:
        patch.setattr(router, "MAX_IN_FLIGHT", 0)
        assert "very busy" in (await world.member(11).press(table, "Stay")).content
    await sleep(9)
    assert idle_moves(world) == 0


async def test_a_turn_starts_when_it_is_shown(world, table):
    async def fail(kind, where):
        raise Failure(503)

    world.discord.trouble = fail
    await world.member(11).press(table, "Stay")
    await sleep(200)
    world.discord.trouble = None
    while "Your turn, **M12**" not in table.content:  # noqa: ASYNC110
        await sleep(1)
    await sleep(58)
    assert idle_moves(world) == 0
    await sleep(4)
    assert idle_moves(world) == 1


@pytest.mark.parametrize(
    ("member", "label"), [(11, "Hit"), (13, "Hit"), (12, "Hint"), (12, "More"), (12, None)]
)
async def test_a_paused_game_is_resumed_by_any_press_or_the_command(world, table, member, label):
    await sleep(37)  # M11's turn then runs out, and M12's cannot be shown
    refuse_everything(world)
    await sleep(3_600)
    refused = world.discord.requests.total()
    await sleep(3_600)
    assert (idle_moves(world), world.discord.requests.total()) == (1, refused)
    world.discord.trouble = None
    member = world.member(member)
    await (member.press(table, label) if label else member.slash("blackjack"))
    await sleep(59)
    (live,) = world.tables()
    assert "Your turn, **M12**" in live.content
    await sleep(3)
    assert idle_moves(world) == 2


async def test_a_message_that_is_found_deleted_stops_a_running_clock(world, table):
    world.discord.delete(table)
    await world.member(13).press(table, "Join")
    await sleep(7_200)
    assert (idle_moves(world), world.discord.messages[50]) == (0, {})
    assert "Your turn, **M11**" in (await world.member(11).slash("blackjack")).content


async def test_a_table_that_cannot_be_shown_takes_no_stake(world, stack):
    stack("10 9 8 9")
    table = (await world.member(11).slash("blackjack", mode="casino")).message
    await world.member(12).press(table, "Join (10)")
    refuse_everything(world)
    await sleep(300)
    assert staked(world) == 0
    world.discord.trouble = None
    await world.member(12).press(table, "Join (10)")
    await sleep(23)
    assert staked(world) == 10
    assert "Your turn, **M12**" in table.content


async def test_nor_does_one_whose_last_unready_member_moves_elsewhere(world):
    table = (await world.member(11).slash("blackjack", mode="casino")).message
    await world.member(12).press(table, "Join (10)")
    world.discord.delete(table)
    await world.member(11).slash("blackjack", mode="solo")
    await sleep(100)
    assert staked(world) == 0


async def test_after_a_day_the_idle_move_settles_a_paused_game(world, stack):
    stack("10 10 K 8")
    refuse_everything(world)
    await world.member(11).slash("blackjack", bet="100")
    await sleep(DAY - 10)
    assert staked(world) == 100
    await sleep(20)
    assert sql(world.url, "SELECT balance FROM accounts") == [(11_000,)]
    assert sql(world.url, "SELECT id FROM games") == []


async def test_a_deleted_message_is_found_before_the_idle_move(world, table):
    world.discord.delete(table)
    await sleep(3_600)
    (reminder,) = world.discord.messages[50].values()
    assert "`/blackjack` brings it back" in reminder.content
    await world.member(11).slash("blackjack")
    await sleep(59)
    assert idle_moves(world) == 0
    assert reminder.id not in world.discord.messages[50]


@pytest.mark.parametrize("cause", ["pause", "crash"])
async def test_a_bet_lapses_if_the_deal_is_held_up_for_long(world, cause):
    table = (await world.member(11).slash("blackjack", mode="casino")).message
    await world.member(12).press(table, "Join (10)")
    await sleep(1)
    refuse_everything(world) if cause == "pause" else world.kill()
    await sleep(3_600)
    world.discord.trouble = None
    await (world.member(11).slash("blackjack") if cause == "pause" else world.start())
    await sleep(40)
    assert sql(world.url, "SELECT id FROM rounds") == []
    assert "the bet was cancelled" in world.tables()[0].content


async def test_a_refusal_before_the_resume_does_not_cut_the_time_that_is_owed(world, table):
    """With another shard still heard, the timer's rounds go on meanwhile."""
    timer = world.bot.casino.timer
    timer.shard_disconnected(0)
    timer.probe.connected.add(1)
    timer.probe.answering_shards = lambda: sleep(0, set(timer.probe.connected))
    await sleep(75)
    timer.note_unserved(GUILDS[0])
    await sleep(2)
    timer.shard_connected(0)
    await has_its_time_back(world)


async def test_a_renamed_private_name_is_an_error_and_switches_no_guard_off(
    world, table, caplog, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.delattr(world.bot._get_websocket(shard_id=0)._keep_alive, "_last_recv")
        await sleep(20)
    assert "AttributeError" in caplog.text
    caplog.clear()
    await has_its_time_back(world)
