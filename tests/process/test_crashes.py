import asyncio
import json
import re
import sys
from contextlib import contextmanager
from itertools import islice

import psutil
import pytest

from blackjack.engine.shuffle import shuffled
from blackjack.store.database import Database
from cogs.views import words
from tests.support.databases import audit, sql
from tests.support.fake_members import GUILDS, FakeMember
from tests.support.process import BotProcess, eventually
from tests.support.relay import relay_to
from tests.support.snapshots import without_times
from tests.support.standin import Failure

ONE_ROUND = re.compile(r"Solo\*\* · (1 won, 0 tied, 0|0 won, 1 tied, 0|0 won, 0 tied, 1) lost")

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


def first_two_cards(url):
    ((record,),) = sql(url, "SELECT record FROM rounds")
    cards = shuffled(bytes.fromhex(json.loads(record)["seed"]))
    return words.cards(islice(cards, 2))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_after_kill_9_the_old_buttons_deal_the_same_next_card(discord, any_bot, database_url):
    ann = FakeMember(discord, 11)
    message = (await ann.slash("blackjack")).message
    any_bot.kill()
    expected = first_two_cards(database_url)
    await any_bot.start()
    assert expected in (await ann.press(message, "Hit")).content


async def test_a_move_committed_but_not_shown_is_shown_after_a_restart(discord, bot, sqlite_url):
    ann = FakeMember(discord, 11)
    message = (await ann.slash("blackjack")).message

    async def kill_before_it_lands(kind, where):
        discord.trouble = None
        bot.kill()
        raise Failure(500)

    discord.trouble = kill_before_it_lands
    assert await ann.press(message, "Hit") is None
    expected = first_two_cards(sqlite_url)
    assert expected not in message.content
    await bot.start()
    await eventually(lambda: expected in message.content)


async def test_timers_resume_after_kill_9(discord, bot):
    ann = FakeMember(discord, 11)
    message = (await ann.slash("blackjack", mode="table")).message
    await ann.press(message, "Simulate")
    bot.kill()
    await bot.start()
    await eventually(lambda: "Play again" in message.buttons, 60)


async def test_a_press_missed_during_a_dropped_connection_is_served_on_resume(discord, bot):
    ann = FakeMember(discord, 11)
    message = (await ann.slash("blackjack")).message
    await discord.gateway.drop(0)
    await ann.press(message, "Stay")
    await eventually(lambda: "Play again" in message.buttons)
    assert discord.gateway.resumes == 1


async def test_the_odds_worker_is_replaced_if_it_dies_and_dies_with_the_bot(discord, bot):
    ann = FakeMember(discord, 11)
    message = (await ann.slash("blackjack")).message

    async def worker_after_a_hint():
        answer = await ann.press(message, "Hint")
        await eventually(lambda: "Your chance to win" in answer.message.content)
        return bot.family()[-1]

    first = await worker_after_a_hint()
    first.kill()
    await eventually(lambda: has_ended(first))
    second = await worker_after_a_hint()
    assert second.pid not in (first.pid, bot.process.pid)
    bot.kill()
    await eventually(lambda: has_ended(second))


@posix_only
async def test_sigterm_finishes_the_move_in_flight_and_exits_0(discord, bot):
    ann = FakeMember(discord, 11)
    message = (await ann.slash("blackjack")).message
    late = []

    async def stop_the_bot_meanwhile(kind, where):
        discord.trouble = None
        bot.process.terminate()
        await eventually(lambda: "Stopping" in bot.log)
        late.append(await ann.slash("balance"))
        assert bot.process.poll() is None

    discord.trouble = stop_the_bot_meanwhile
    assert "###" in (await ann.press(message, "Stay")).content
    assert "restarting" in late[0].content
    assert await bot.exit_code() == 0


async def check_refusal_and_recovery(discord, outage):
    """`FakeMember.press` gives None for an answer that misses Discord's three seconds."""
    ann = FakeMember(discord, 11)
    message = (await ann.slash("blackjack")).message
    await asyncio.sleep(0.2)
    before = message.content
    with outage():
        answers = await asyncio.gather(*(ann.press(message, "Stay") for _ in range(5)))
    assert all(answer.message.ephemeral and "Try again" in answer.content for answer in answers)
    await asyncio.sleep(1)  # a transaction that was given up must not go through late
    message = (await ann.slash("blackjack")).message
    assert without_times(message.content) == without_times(before)
    assert "###" in (await ann.press(message, "Stay")).content
    assert ONE_ROUND.search((await ann.slash("stats")).content)


async def check_deferral_and_recovery(discord, stall):
    ann = FakeMember(discord, 11)
    message = (await ann.slash("blackjack")).message
    with stall():
        answers = await asyncio.gather(*(ann.press(message, "Stay") for _ in range(5)))
        assert all(answer.is_deferred for answer in answers)
    await eventually(lambda: "Play again" in message.buttons)
    assert discord.private == []
    await ann.slash("stats")
    await eventually(
        lambda: any(ONE_ROUND.search(each.content) for each in discord.messages[50].values())
    )


async def test_a_locked_database_is_waited_for(discord, any_bot, database_url):
    with Database(database_url) as other:
        await check_deferral_and_recovery(discord, lambda: other.transaction(GUILDS[0]))


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
async def test_a_full_disk(discord, bot, sqlite_url):
    process = psutil.Process(bot.process.pid)

    @contextmanager
    def no_room():
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (20_000, usual[1]))  # above the log, below the WAL
        yield
        process.rlimit(psutil.RLIMIT_FSIZE, usual)

    await check_refusal_and_recovery(discord, no_room)
    assert audit(sqlite_url) == []


@pytest.mark.parametrize(
    ("fault", "check"),
    [("refuse", check_refusal_and_recovery), ("hang", check_deferral_and_recovery)],
)
async def test_an_unreachable_database(discord, tmp_path, postgres_url, fault, check):
    async with (
        relay_to(postgres_url) as relay,
        BotProcess(discord, tmp_path, DATABASE_URL=relay.url),
    ):
        await check(discord, getattr(relay, fault))
