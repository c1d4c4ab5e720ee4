"""Seeded runs of the real engine, against figures from exact enumeration."""

from collections import Counter

import pytest

from blackjack.engine.round import Mode
from blackjack.odds.simulate import Simulation, estimates, run
from tests.support.reference import CHART_HOUSE_EDGE, PUBLISHED_CHART


def simulate(simulation, jobs=1):
    return estimates(simulation, sum(run(simulation, jobs), Counter()))


def agrees(estimate, exact):
    """Within three standard errors."""
    return abs(estimate.mean - exact) <= 3 / 1.96 * (estimate.high - estimate.low) / 2


@pytest.mark.parametrize(
    ("stay_at", "win", "push", "loss"),
    [(15, 0.435857, 0.072741, 0.491402), (19, 0.368414, 0.053306, 0.578280)],
)
def test_solo(stay_at, win, push, loss):
    found = simulate(Simulation(Mode.SOLO, 40_000, seed=1, stay_at=stay_at))
    assert [agrees(found[k], p) for k, p in (("win", win), ("push", push), ("loss", loss))] == [
        True
    ] * 3
    assert not agrees(found["win"], 0.420476)  # staying at 17


@pytest.mark.parametrize(
    ("players", "exact"),
    [
        (1, (0.716415, 0, 0.283585)),
        (2, (0.817647, 0.102261, 0.080092)),
        (3, (0.787639, 0.189838, 0.022523)),
        (4, (0.733835, 0.259861, 0.006305)),
    ],
)
def test_table(players, exact):
    found = simulate(Simulation(Mode.TABLE, 12_000, seed=1, players=players))
    assert list(found) == ["single_winner", "tie", "no_winner"]
    assert all(map(agrees, found.values(), exact))


def test_basic_strategy_gives_the_published_house_edge():
    gain = simulate(Simulation(Mode.CASINO, 150_000, seed=1, chart=PUBLISHED_CHART))[
        "gain_per_round"
    ]
    assert agrees(gain, -CHART_HOUSE_EDGE)
    assert not agrees(gain, -0.0169)  # what 6:5 would give


def test_the_result_depends_on_the_seed_and_not_on_the_jobs():
    def result(seed, jobs):
        return simulate(Simulation(Mode.CASINO, 11_000, seed, players=2), jobs)

    assert result(1, jobs=1) == result(1, jobs=3) != result(2, jobs=1)
