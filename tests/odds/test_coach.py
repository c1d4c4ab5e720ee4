import asyncio
import pickle
import signal
import subprocess
import sys
from contextlib import closing
from functools import partial

import pytest

from blackjack.engine.rules import Rules
from blackjack.house.stats import grading, summary
from blackjack.odds import coach as coaching
from blackjack.odds.coach import Coach, CoachFailedError
from blackjack.values.shards import Shards
from tests.support.house_driver import ANN, BO, HouseDriver
from tests.support.process import ROOT, eventually


@pytest.fixture
def replays(sqlite_url, stack):
    stack("10 10 9", "9 10 9")
    house = HouseDriver(sqlite_url)
    with closing(house.database):
        for member in (ANN, BO):
            house.press(member, house.open(member), "stay")
        yield house, house.run(grading.ungraded, Shards())


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")
async def test_a_worker_that_hangs_is_replaced(monkeypatch):
    with closing(Coach()) as coach:
        await coach.check()
        coach._worker.send_signal(signal.SIGSTOP)
        with monkeypatch.context() as patch, pytest.raises(CoachFailedError):  # noqa: PT012
            patch.setitem(coaching.SECONDS_ALLOWED, "judge", 0.05)
            await coach.check()
        assert await coach.expected_gain(None) < 0


async def test_a_hint_is_answered_while_an_analysis_never_ends(replays, monkeypatch):
    endless = (
        "import threading; from blackjack.odds import worker;"
        "worker.analyse = lambda _: threading.Event().wait(); worker.serve()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    start = partial(subprocess.Popen, [sys.executable, "-c", endless], cwd=ROOT, **pipes)
    monkeypatch.setattr(coaching, "_start_worker", start)
    monkeypatch.setattr(coaching, "ANALYSIS_SECONDS", 600)
    (decision,) = replays[1][0].decisions
    with closing(Coach()) as coach:
        await coach.check()
        analysing = asyncio.create_task(coach.analyse(Rules()))
        await eventually(lambda: coach.queued)
        assert await coach.judge([decision.position])
        assert not analysing.done()
        await asyncio.sleep(0.1)
        coach._worker.kill()
        with pytest.raises(CoachFailedError):
            await analysing
        monkeypatch.setattr(coaching, "ANALYSIS_SECONDS", 0.1)
        with pytest.raises(CoachFailedError, match="an analysis hung"):
            await coach.analyse(Rules())


async def test_a_round_that_kills_the_worker_is_set_aside_and_the_rest_are_graded(replays, coach):
    house, (anns, bos) = replays
    (decision,) = anns.decisions
    deadly = decision._replace(position=decision.position._replace(hand=()))
    graded = await grading.grade_what_can_be(coach, [anns._replace(decisions=[deadly]), bos])
    house.run(grading.store_grades, *graded)
    assert house.run(grading.ungraded, Shards()) == []
    totals = [house.run(summary.member_stats, None, member.id)[1]["solo"] for member in (ANN, BO)]
    assert [each.decisions for each in totals] == [0, 1]


async def test_no_round_is_blamed_for_a_worker_that_cannot_start(replays, monkeypatch):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    start = partial(subprocess.Popen, [sys.executable, "-m", "no.such.module"], **pipes)
    monkeypatch.setattr(coaching, "_start_worker", start)
    with closing(Coach()) as coach, pytest.raises(CoachFailedError):
        await grading.grade_what_can_be(coach, replays[1])


async def test_the_coach_keeps_only_the_latest_rule_sets(once, monkeypatch):
    sent = pickle.dumps(once.analysis(Rules()))
    monkeypatch.setattr(Coach, "_exchange", lambda *_: pickle.loads(sent))
    monkeypatch.setattr(coaching, "MAX_RULE_SETS", 2)
    with closing(Coach()) as coach:
        for decks in range(1, 9):
            await coach.learn(Rules(decks=decks))
        assert [rules.decks for rules in coach.syllabuses] == [7, 8]
        assert list(coach._analyses) == list(coach.syllabuses)
        assert await coach.analyse(Rules(decks=1)) == pickle.loads(sent)
