"""Every interaction is answered, and a limit is spent only by what happened."""

import asyncio

import pytest

from cogs.dispatch import router
from tests.support.databases import sql
from tests.support.standin import Failure


def fail_once(world, kind, status, code=0):
    async def trouble(seen, where):
        if seen == kind:
            world.discord.trouble = None
            raise Failure(status, code)

    world.discord.trouble = trouble


@pytest.mark.parametrize("bet", ["1e27", "9" * 28 + "e99", "9" * 31 + "t"])
async def test_a_bet_of_any_size_is_refused_in_words(world, bet):
    answer = await world.member(11).slash("blackjack", bet=bet)
    assert "Bets here run from 10 to 10,000 chips" in answer.content


async def test_a_refusal_that_cannot_be_worded_gets_an_apology(world, monkeypatch, caplog):
    monkeypatch.setattr(router, "refusal_text", lambda *_: 1 / 0)
    assert "Sorry" in (await world.member(11).slash("blackjack", bet="x")).content
    caplog.clear()


async def test_a_refusal_that_discord_refuses_gets_an_apology(world, caplog):
    fail_once(world, "callback", 400, 50035)
    assert "Sorry" in (await world.member(11).slash("blackjack", bet="x")).content
    caplog.clear()


async def test_a_button_whose_message_is_gone_gets_an_apology(world):
    guide = (await world.member(11).slash("help")).message
    fail_once(world, "callback", 404, 10008)
    assert "Sorry" in (await world.member(11).press(guide, "Commands")).content


@pytest.mark.parametrize(("command", "options"), [("gone", {}), ("break", {})])
async def test_a_command_that_does_not_match_ours_gets_an_apology(world, caplog, command, options):
    assert "Sorry" in (await world.member(11).slash(command, **options)).content
    caplog.clear()


async def test_a_tournament_that_was_not_posted_spends_no_turn(world):
    ann = world.member(11)
    with world.database_away():
        assert "database is busy" in (await ann.slash("tournament")).content
    assert "Enter" in (await ann.slash("tournament")).message.buttons
    assert "too many posts" in (await ann.slash("tournament")).content


@pytest.mark.parametrize("command", ["stats", "leaderboard"])
async def test_a_post_that_discord_refused_spends_no_turn(world, command):
    ann = world.member(11)
    fail_once(world, "callback", 400)
    assert "Sorry" in (await ann.slash(command)).content
    assert [(await ann.slash(command)).message.ephemeral for _ in range(2)] == [False, True]


async def test_a_share_that_failed_before_its_post_can_be_tried_again(world):
    ann = world.member(11)
    question = (await ann.slash("challenge")).message
    while "Share" not in question.buttons:
        await asyncio.sleep(5)
        await ann.press(question, "Hit")

    async def hang(kind, where):
        world.discord.trouble = None
        await asyncio.sleep(9)

    world.discord.trouble = hang
    await ann.press(question, "Share")
    await asyncio.sleep(20)
    await ann.press(question, "Share")
    await asyncio.sleep(1)
    assert len(world.discord.messages[50]) == 1


async def test_exports_are_one_a_member_and_stop_no_clock(world, stack, monkeypatch):
    async def slow_read(work):
        await asyncio.sleep(2)
        return "data.json", b"{}"

    stack("10 9 8")
    await world.member(99).slash("blackjack")
    await asyncio.sleep(20)
    monkeypatch.setattr(world.bot.casino.services.house.worker, "read", slow_read)
    askers = [*[11] * 12, 12, 13, 14, 15]
    answers = await asyncio.gather(*(world.member(each).slash("mydata export") for each in askers))
    said = [answer.content.partition(".")[0] for answer in answers]
    assert said.count("Your export is on its way") == 11
    assert said.count("Several exports are being made") == 1
    await asyncio.sleep(5)
    assert sql(world.url, "SELECT downtime FROM games") == [(0,)]
