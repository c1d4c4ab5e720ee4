"""Every game gets one live message, which shows its newest state and never goes backwards."""

import asyncio
from asyncio import sleep

import pytest

from cogs import services
from cogs.delivery.confirmations import MAX_RETRY_SECONDS
from cogs.dispatch import lateness
from tests.support.databases import sql
from tests.support.fake_members import DEFERRED_UPDATE, GUILDS, MANAGE_SERVER
from tests.support.standin import Disconnect, Failure

EDITS = ("original", "edit")
DELETES = ("delete original", "delete")


def once_at(discord, kinds, fault, *, afterwards=False):
    """Run `fault` at the next request of those kinds."""
    hook = "trouble_afterwards" if afterwards else "trouble"

    async def trouble(kind, where):
        if kind in kinds:
            setattr(discord, hook, None)
            await fault()

    setattr(discord, hook, trouble)


def failing(error, after_seconds=0):
    async def fault():
        await sleep(after_seconds)
        raise error

    return fault


def killing(world):
    async def fault():
        world.kill()
        raise Disconnect

    return fault


def history(discord):
    """Collects the text of each public message whenever it changes."""
    seen = []
    discord.on_change = lambda message: message.ephemeral or seen.append(message.content)
    return seen


async def test_an_ordinary_command_and_press_are_one_request_each(world, stack):
    await sleep(5)  # until it has fetched its commands' ids
    stack("2 3 4")
    ann, before = world.member(11), world.discord.requests.copy()
    await ann.press((await ann.slash("blackjack")).message, "Hit")
    await sleep(60)
    assert world.discord.requests - before == {"callback": 2}


async def test_a_private_channel_is_reached_by_token(world, stack):
    stack("10 9 8 9")
    world.discord.closed_channels.add(50)
    table = (await world.member(11).slash("blackjack", mode="casino")).message
    await world.member(12).press(table, "Join (10)")
    await sleep(23)
    assert "Your turn, **M12**" in table.content


async def test_where_files_are_refused_everything_comes_as_text(world, stack):
    stack("10 10 K 8")
    world.discord.refuses_files = True
    ann = world.member(11)
    table = (await ann.slash("blackjack", bet="100")).message
    assert "**M11** `10" in table.content
    before = world.discord.requests["callback"]
    await ann.press(table, "Stay")
    assert world.discord.requests["callback"] == before + 1  # the refusal is remembered
    assert (
        '"seed":' in (await ann.press((await ann.press(table, "More")).message, "Verify")).content
    )
    assert "\n`8+8` 2-A P\n" in (await ann.slash("strategy")).content
    assert '"user_id": "12"' in (await world.member(12).slash("mydata export")).content
    assert "in a DM with me" in (await ann.slash("mydata export")).content  # too long for text
    world.discord.refuses_files = False
    await sleep(590)
    await ann.press(table, "Play again (100)")
    await sleep(20)
    assert (await ann.slash("blackjack", mode="casino")).message.attachments


@pytest.mark.parametrize("afterwards", [False, True], ids=["before", "after"])
async def test_a_crash_at_the_answer_leaves_one_live_message(world, stack, afterwards):
    stack("10 10 K 8")
    once_at(world.discord, ["callback"], killing(world), afterwards=afterwards)
    ann = world.member(11)
    await ann.slash("blackjack", bet="500")
    await world.start()
    await sleep(10)
    (table,) = world.discord.messages[50].values()
    assert "You win! +500" in (await ann.press(table, "Stay")).content


async def test_a_game_is_posted_once_every_request_stops_failing(world, stack):
    async def fail(kind, where):
        raise Failure(500)

    stack("10 10 K 8")
    world.discord.trouble = fail
    await world.member(11).slash("blackjack", bet="500")
    await sleep(1_000)
    assert world.discord.requests.total() < 1_000 / MAX_RETRY_SECONDS + 20  # it backs off
    world.discord.trouble = None
    await sleep(61)
    (table,) = world.tables()
    assert "Hit" in table.buttons


@pytest.mark.parametrize("fault", ["crash", "database"])
async def test_the_newest_message_is_live_even_if_its_id_was_not_stored(world, stack, fault):
    stack("10 9 8 9")
    ann, away = world.member(11), world.database_away()
    older = (await ann.slash("blackjack", mode="casino")).message
    await world.member(12).press(older, "Join (10)")

    async def lose_the_database():
        away.__enter__()

    faults = {"crash": killing(world), "database": lose_the_database}
    once_at(world.discord, ["callback"], faults[fault], afterwards=True)
    newer = (await ann.slash("blackjack", mode="casino")).message
    await sleep(3)
    await world.start() if fault == "crash" else away.__exit__(None, None, None)
    await sleep(45)
    assert world.tables() == [newer]
    assert "Your turn, **M12**" in newer.content
    assert older.is_deleted


async def test_a_lost_reply_makes_no_twin(world):
    once_at(world.discord, ["callback"], failing(Disconnect), afterwards=True)
    table = (await world.member(11).slash("blackjack", mode="table")).message
    await sleep(30)
    assert list(world.discord.messages[50].values()) == [table]


async def test_an_older_message_takes_over_when_pressed_if_the_live_one_is_gone(world):
    async def refuse_edits(kind, where):
        if kind in (*EDITS, *DELETES):
            raise Failure(403, 50001)

    ann = world.member(11)
    survivor = (await ann.slash("blackjack", mode="table")).message
    world.discord.trouble = refuse_edits
    twin = (await ann.slash("blackjack", mode="table")).message
    await sleep(1)
    world.discord.trouble = None
    world.discord.delete(twin)
    await ann.press(survivor, "Start")
    await sleep(1)
    assert "Hit" in survivor.buttons


async def test_an_older_message_is_retired_when_pressed_and_the_move_counts(world, stack):
    stack("2S 3H")
    ann = world.member(11)
    older = (await ann.slash("blackjack")).message
    world.discord.closed_channels.add(50)
    once_at(world.discord, DELETES, failing(Failure(404, 10015)))
    newer = (await ann.slash("blackjack")).message
    await sleep(1)
    await ann.press(older, "Hit")
    await sleep(1)
    assert world.tables() == [newer]
    assert "**5**" in newer.content


async def test_commands_at_once_leave_one_live_message(world):
    await asyncio.gather(*(world.member(11).slash("blackjack") for _ in range(9)))
    await sleep(2)
    (live,) = world.discord.messages[50].values()
    assert world.tables() == [live]


async def test_a_command_that_is_retried_after_a_crash_gets_no_second_message(world):
    once_at(world.discord, ["callback"], killing(world))
    await world.member(11).slash("blackjack")
    await world.start()
    table = (await world.member(11).slash("blackjack")).message
    await sleep(30)
    assert list(world.discord.messages[50].values()) == [table]


async def test_an_edit_without_a_reply_is_retried_within_ten_seconds(world, stack):
    stack("10 10 9")
    table = (await world.member(11).slash("blackjack")).message
    await sleep(598)
    once_at(world.discord, EDITS, failing(Disconnect, after_seconds=300))
    await sleep(4)
    assert "Hit" in table.buttons
    await sleep(8)
    assert "You lose" in table.content


async def test_an_edit_that_lands_after_its_time_limit_is_drawn_over(world, stack):
    stack("2 10 3 10 2 2")
    ann = world.member(11)
    table = (await ann.slash("blackjack", bet="100")).message
    once_at(world.discord, EDITS, lambda: sleep(12))
    await world.member(1, permissions=MANAGE_SERVER).slash("blackjack-admin set", min_bet=20)
    await sleep(8)
    await ann.press(table, "Stay")
    await sleep(6)
    assert "Hit" in table.buttons  # which nothing can prevent
    await sleep(20)
    assert "Play again (100)" in table.buttons


@pytest.mark.parametrize("status", [429, 500])
async def test_a_failed_edit_is_never_sent_again_with_its_old_state(world, stack, status):
    stack("10 10 K 8")
    ann = world.member(11)
    table = (await ann.slash("blackjack", bet="100")).message
    once_at(world.discord, EDITS, failing(Failure(status, retry_after=3)))
    await world.member(1, permissions=MANAGE_SERVER).slash("blackjack-admin set", min_bet=20)
    await sleep(0.7)
    assert world.discord.trouble is None
    seen = history(world.discord)
    assert (await ann.press(table, "Stay")).is_update
    await sleep(30)
    assert ["face down" in text for text in seen] == [False]


async def test_a_press_behind_a_slow_edit_is_deferred_and_then_shown(world, stack):
    stack("10 10 K 8")
    ann = world.member(11)
    table = (await ann.slash("blackjack", bet="100")).message
    once_at(world.discord, EDITS, lambda: sleep(4))
    await world.member(1, permissions=MANAGE_SERVER).slash("blackjack-admin set", min_bet=20)
    await sleep(0.7)
    seen = history(world.discord)
    assert (await ann.press(table, "Stay")).kind == DEFERRED_UPDATE
    await sleep(4)
    assert ["face down" in text for text in seen] == [True, False]


async def test_a_slow_refusal_does_not_undo_a_later_press(world, stack):
    async def refuse_slowly(kind, where):
        if kind in EDITS:
            world.discord.trouble = refuse_slowly if kind == "original" else None
            await sleep(2)
            raise Failure(400, 50083)

    stack("10 9 8 9")
    table = (await world.member(11).slash("blackjack", mode="casino")).message
    world.discord.trouble = refuse_slowly
    await world.member(1, permissions=MANAGE_SERVER).slash("blackjack-admin set", max_bet=900)
    await sleep(1)
    await world.member(12).press(table, "Join (10)")
    await sleep(30)
    assert "Your turn, **M12**" in table.content


@pytest.mark.parametrize("tokens_have_expired", [False, True])
async def test_a_crowded_channel_holds_up_no_other(world, stack, tokens_have_expired):
    stack(*["10 9 8 9"] * 200, "10 10 9 8")
    for number in range(200):
        await world.member(1_000 + number).slash("blackjack", bet="100")
    if tokens_have_expired:
        sql(world.url, "UPDATE games SET message = replace(message, '\"tokens\"', '\"expired\"')")
    host = world.member(11, 51, guild_id=GUILDS[1])
    elsewhere = (await host.slash("blackjack", mode="table")).message
    await host.press(elsewhere, "Add bot")
    await world.member(1, permissions=MANAGE_SERVER).slash("blackjack-admin set", min_bet=20)
    await host.press(elsewhere, "Simulate")
    await sleep(3)
    assert "stays on 19" in elsewhere.content
    await sleep(205)
    assert all("Join (20)" in table.buttons for table in world.tables())
    assert world.discord.rate_limited == 0


async def test_a_message_with_too_many_edits_is_replaced_at_once(world, stack):
    async def too_many_edits(kind, where):
        if kind in EDITS and world.discord.target_of(where) is worn:
            raise Failure(429, 30046, retry_after=4)

    stack("10 10 9")
    worn = (await world.member(11).slash("blackjack")).message
    world.discord.trouble = too_many_edits
    await sleep(601)
    (table,) = world.discord.messages[50].values()
    assert table is not worn
    assert "You lose" in table.content


@pytest.mark.parametrize("deed", ["deleted", "locked and deleted", "full"])
async def test_a_table_that_cannot_be_joined_blocks_no_other(world, deed):
    ann = world.member(11)
    table = (await ann.slash("blackjack", mode="table")).message
    if "locked" in deed:
        await ann.press((await ann.press(table, "More")).message, "Lock table")
    for number in range(12, 15) if deed == "full" else ():
        await world.member(number).press(table, "Join")
    world.discord.delete(table)
    theirs = (await world.member(20).slash("blackjack", mode="table")).message
    assert ("**M11**" in theirs.content) is (deed == "deleted")
    assert "**M20**" in theirs.content
    assert "**M11** · host" in (await ann.slash("blackjack", mode="table")).content


async def test_tokens_reach_no_log_and_no_export(world, caplog):
    ann = world.member(11)
    world.discord.refuses_files = True
    table = (await ann.slash("blackjack")).message
    once_at(world.discord, ["callback"], failing(Disconnect))
    await ann.press(table, "Hit")
    await sleep(1)
    assert "secret-" in sql(world.url, "SELECT message FROM games")[0][0]
    assert "Could not show" in caplog.text
    assert "secret-" not in caplog.text + (await ann.slash("mydata export")).content


async def test_an_edit_of_a_private_answer_is_not_taken_for_the_table(world, stack):
    async def refuse(kind, where):
        raise Failure(403, 160005)

    async def fail_until_the_private_answer(kind, where):
        if failures:
            raise failures.pop()

    stack("10 9 8 9")
    table = (await world.member(11).slash("blackjack", mode="casino")).message
    await world.member(12).press(table, "Join (10)")
    world.discord.trouble = refuse
    await sleep(30)
    failures, world.discord.trouble = [Disconnect()] * 3, fail_until_the_private_answer
    assert (await world.member(13).press(table, "Sit out")).message.ephemeral
    await sleep(30)
    assert "Your turn, **M12**" in table.content


async def test_a_worn_out_message_that_cannot_be_replaced_pauses(world):
    async def too_many_edits(kind, where):
        if kind in EDITS:
            raise Failure(429, 30046)

    await world.member(11).slash("blackjack")
    world.discord.trouble = too_many_edits
    world.discord.closed_channels.add(50)
    await sleep(2_000)
    assert (world.discord.requests["original"], world.discord.requests["send"]) == (1, 1)


async def test_a_late_edit_does_not_revive_a_retired_message_for_good(world, stack):
    stack("A 9 K 9", "10 9 8 9")
    ann = world.member(11)
    older = (await ann.slash("blackjack", bet="100")).message  # its result is left behind
    once_at(world.discord, EDITS, lambda: sleep(12))
    await world.member(1, permissions=MANAGE_SERVER).slash("blackjack-admin set", min_bet=20)
    await sleep(7)
    newer = (await ann.slash("blackjack", bet="100")).message
    await sleep(7)
    assert world.tables() == [older, newer]
    await sleep(20)
    assert world.tables() == [newer]


async def test_expired_presses_do_not_push_out_the_token_that_works(world, stack):
    stack("10 10 9")
    ann = world.member(11)
    world.discord.closed_channels.add(50)
    table = (await ann.slash("blackjack")).message
    async with world.discord.gateway.silence():
        await asyncio.gather(*(ann.press(table, "Stay") for _ in range(3)))
        await sleep(1)
    await sleep(5)
    assert "You lose" in table.content


async def test_a_bet_that_expired_on_its_way_stakes_nothing(world):
    async with world.discord.gateway.silence():
        await world.member(11).slash("blackjack", bet="500")
        await sleep(20)
    await sleep(10)
    assert sql(world.url, "SELECT id FROM rounds") == []


async def test_a_clock_that_is_ahead_of_discords_costs_one_retry(world, monkeypatch):
    monkeypatch.setattr(lateness, "now", lambda: services.now() + 30)
    ann = world.member(11)
    assert "reached me too late" in (await ann.slash("blackjack", bet="10")).content
    assert not (await ann.slash("blackjack", bet="10")).message.ephemeral
