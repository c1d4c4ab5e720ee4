"""A wrong clock, or a database that has gone back in time, under the running bot."""

import shutil
from asyncio import sleep
from dataclasses import replace

import pytest

from blackjack.cli import main
from tests.support.databases import sql

DAY = 86_400
COMMANDS_ONLY = 99 << 22


async def start_after(world, days, *, clock_error_days=0):
    world.kill()
    world.clock.jump((days + clock_error_days) * DAY)
    world.discord.seconds_behind = clock_error_days * DAY
    await world.start()
    await sleep(10)  # for the first chores


def counts(world):
    tables = ("guilds", "accounts", "rounds", "ledger", "exclusions", "scores")
    return {table: sql(world.url, f"SELECT count(*) FROM {table}") for table in tables}


async def test_a_clock_that_is_years_ahead_erases_nothing_and_ends_no_break(world, stack, caplog):
    stack("A 7 K 7")
    ann = world.member(11, guild_id=COMMANDS_ONLY)
    await ann.slash("blackjack", bet="100")
    await ann.press((await ann.slash("break", days=30)).message, "Start my break")
    await sleep(3_700)
    before = counts(world)
    await start_after(world, 0, clock_error_days=800)
    assert counts(world) == before
    assert "break" in (await ann.slash("blackjack", bet="100")).content
    await sleep(3_700)
    assert counts(world) == before
    assert "clock is +19200 hours from Discord's" in caplog.text


async def test_a_claim_under_a_wrong_clock_is_dated_by_discords(world):
    await start_after(world, 0, clock_error_days=800)
    await world.member(11).slash("daily")
    ((claimed_at,),) = sql(world.url, "SELECT daily_at FROM accounts")
    assert world.clock.utcnow().timestamp() - claimed_at == pytest.approx(800 * DAY, abs=5)


async def test_time_that_really_passed_erases_once_discord_has_told_it(world):
    await world.member(11, guild_id=COMMANDS_ONLY).slash("balance")
    await start_after(world, 400)
    await world.member(12).slash("help")
    await sleep(3_700)
    assert sql(world.url, "SELECT id FROM accounts") == []


async def test_after_a_hand_over_servers_have_a_year_to_add_the_new_bot(world, monkeypatch):
    await sleep(10)
    await world.member(11).slash("balance")
    await sleep(1)
    await world.stop()
    monkeypatch.setenv("DATABASE_URL", world.url)
    assert main(["hand-over", "900"]) == 0
    world.discord.gateway.guild_ids = []
    await world.start()
    await sleep(10)
    await start_after(world, 40)
    await world.member(12, guild_id=None).slash("help")
    await sleep(3_700)
    assert sql(world.url, "SELECT balance FROM accounts") == [(10_000,)]


@pytest.fixture
def snapshot(world, tmp_path):
    """Copy the database as a disk's snapshot would, and return a function that puts it back."""
    live = world.url.removeprefix("sqlite:///")

    async def take():
        await sleep(1)
        await world.stop()
        shutil.copy(live, tmp_path / "snapshot")
        await world.start()

        async def put_back():
            await sleep(1)
            await world.stop()
            shutil.copy(tmp_path / "snapshot", live)
            await world.start()

        return put_back

    return take


@pytest.mark.parametrize(
    ("lost_presses", "label"),
    [
        (["Hit"], "Stay"),
        (["Stay"], "Play again (100)"),
        (["Stay"], "Change bet"),
        (["Stay"], "Review"),
        (["Stay", "Play again (100)"], "Hint"),
        (["Stay", "Play again (100)"], "More"),
    ],
)
async def test_a_press_from_a_games_future_ends_it(world, snapshot, stack, lost_presses, label):
    stack("2 10 3 9 2", "2 10 3 9")
    ann = world.member(11)
    table = (await ann.slash("blackjack", bet="100")).message
    put_back = await snapshot()
    for each in lost_presses:
        await sleep(1)
        await ann.press(table, each)
    await put_back()
    await ann.press(table, label)
    assert "so this game has ended" in table.content
    assert table.buttons == {}
    assert sql(world.url, "SELECT balance, in_play FROM accounts") == [(10_000, 0)]
    assert sql(world.url, "SELECT id FROM games") == []


async def test_a_forged_press_from_the_future_undoes_no_hand(world, stack):
    stack("10 10 6 K")
    ann = world.member(11)
    table = (await ann.slash("blackjack", bet="100")).message
    forged = table.buttons["Hit"].removesuffix(":1:0") + ":2:0"
    assert "no longer works" in (await ann.press(table, custom_id=forged)).content
    assert sql(world.url, "SELECT balance, in_play FROM accounts") == [(9_000, 1_000)]


async def test_a_command_after_a_rollback_deals_from_a_seed_that_nobody_has_seen(world, snapshot):
    async def play():
        await ann.press((await ann.slash("blackjack")).message, "Stay")
        return sql(world.url, "SELECT record FROM rounds ORDER BY id")[-1]

    ann = world.member(11)
    await play()
    put_back = await snapshot()
    revealed = await play()
    await put_back()
    assert await play() != revealed


async def test_an_old_button_never_fetches_the_round_that_now_has_its_number(world, snapshot):
    ann = world.member(11)
    put_back = await snapshot()
    await ann.press((await ann.slash("blackjack")).message, "Stay")
    listed = (await ann.slash("history")).message
    review = (await ann.press(listed, "Round 1 · Solo")).message
    await put_back()
    for member in (replace(ann, id=12), ann):
        await member.press((await member.slash("blackjack")).message, "Stay")
    for message, label in ((listed, "Round 1 · Solo"), (review, "Verify")):
        assert "no longer kept" in (await ann.press(message, label)).content
