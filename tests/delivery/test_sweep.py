"""A seeded sample of `make sweep`, and proof that its checks can fail."""

from itertools import cycle
from random import Random

import pytest

from blackjack.house.live import repair
from blackjack.store.queries import due
from cogs.delivery import routes
from cogs.delivery.drawing import Drawings
from tests.sweep.faults import FAULTS
from tests.sweep.runs import SCRIPTS, TEMPERS, Case, run

REQUESTS = {"evening": 57, "tournament": 77, "weekly": 22}
FEWEST = {"evening": 49, "tournament": 65, "weekly": 18}  # hasty members need fewer edits

_random = Random(1)
SAMPLE = [
    Case(_random.randint(1, FEWEST[script]), fault, _random.choice(TEMPERS), script)
    for fault, script in zip(FAULTS, cycle(SCRIPTS))
]


@pytest.mark.parametrize("script", SCRIPTS)
async def test_a_script_without_a_fault(script, sqlite_url, coach):
    outcome = await run(Case(script=script), sqlite_url, coach, validate=True)
    assert (outcome.problems, outcome.skipped, len(outcome.requests)) == ([], [], REQUESTS[script])
    if script != "weekly":  # which has no token to use, and no hand
        by_token = {"original", "fetch", "delete original"}
        assert set(outcome.requests) == {"callback", "edit", "send", "delete", *by_token}
        assert outcome.idle_turns


@pytest.mark.parametrize("case", SAMPLE, ids=str)
async def test_one_fault(case, sqlite_url, coach):
    outcome = await run(case, sqlite_url, coach)
    assert outcome.was_injected
    assert outcome.problems == []


async def test_it_finds_a_clock_that_starts_too_soon(sqlite_url, coach, monkeypatch):
    mark_shown = due.mark_shown
    monkeypatch.setattr(due, "mark_shown", lambda db, shown, now: mark_shown(db, shown, now - 2))
    assert "an idle move after" in str((await run(Case(), sqlite_url, coach)).problems)


async def test_it_finds_a_second_live_message_and_a_missing_repair(sqlite_url, coach, monkeypatch):
    async def do_nothing(*args, **kwargs):
        pass

    monkeypatch.setattr(routes.Routes, "delete_post", do_nothing)
    monkeypatch.setattr(repair, "is_behind", lambda *args: False)
    problems = str((await run(Case(), sqlite_url, coach)).problems)
    assert "2 live messages" in problems
    assert "an old state" in problems


async def test_it_finds_a_message_that_goes_backwards(sqlite_url, coach, monkeypatch):
    def draw_the_first_state_again(self, game):
        first = firsts.setdefault(game.game_id, game)
        return make(self, first if game.version == 4 else game)

    firsts, make = {}, Drawings.make
    monkeypatch.setattr(Drawings, "make", draw_the_first_state_again)
    outcome = await run(Case(temper="hasty"), sqlite_url, coach)
    assert "went back" in str(outcome.problems)
