"""Casino figures are from Eric Farmer's analyser (github.com/possibly-wrong/blackjack)."""

from collections import Counter
from contextlib import closing
from random import Random

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from blackjack.engine.cards import fixed_value
from blackjack.engine.casino import Casino
from blackjack.engine.round import HIT_OR_STAY, INSURANCE_MOVES, Mode, Move
from blackjack.engine.rules import Rules
from blackjack.engine.shuffle import shuffled
from blackjack.odds.analysis import opening_advice
from blackjack.odds.casino import advise_casino
from blackjack.odds.chart import Chart
from blackjack.odds.coach import Coach
from blackjack.odds.dealer import casino_dealer
from blackjack.odds.position import ONE_DECK, Position, count_points, position_of, with_card
from blackjack.odds.solo import advise_solo, solo_value
from tests.support.reference import PUBLISHED_CHART, REFERENCE, load, points, section

with_reference = pytest.mark.skipif(not REFERENCE.exists(), reason="no ../shared/reference")

_ALL = (*HIT_OR_STAY, Move.DOUBLE, Move.SURRENDER)


def advise(hand, upcard, *, unseen=None, hands_at_seat=1, moves=None, **rules):
    rules = Rules(**rules)
    seen = count_points([*hand, upcard])
    unseen = unseen or tuple(n * rules.decks - out for n, out in zip(ONE_DECK, seen, strict=True))
    moves = moves or _ALL + (Move.SPLIT,) * (len(hand) == 2 and hand[0] == hand[1])
    held = count_points(hand)
    return advise_casino(
        Position(Mode.CASINO, rules, held, 0, upcard, unseen, moves, hands_at_seat)
    )


def solo(ranks):
    total = 0
    for rank in ranks:
        total += fixed_value(points(rank), total)
    return advise_solo(count_points(map(points, ranks)), total)


@pytest.mark.parametrize(
    ("hand", "upcard", "stay", "hit", "double", "best"),
    [
        ([10, 6], 10, -0.540954439019, -0.534675562453, -1.069351124905, "surrender"),
        ([5, 6], 1, -0.661882841355, 0.14759567369, 0.129709878258, "hit"),
        ([1, 7], 9, -0.182639937156, -0.098469021593, -0.284824929501, "hit"),
        ([8, 8], 10, -0.536853299238, -0.535361038366, -1.070722076732, "split"),
    ],
)
def test_hands(hand, upcard, stay, hit, double, best):
    advice = advise(hand, upcard)
    assert [advice.values[move] for move in ("stay", "hit", "double")] == approx(
        [stay, hit, double], abs=1e-9
    )
    assert advice.best == best


@pytest.mark.parametrize(
    ("pair", "upcard", "options", "value"),
    [
        (8, 10, {}, -0.474893750825),
        (8, 10, {"double_after_split": False}, -0.485766496325),
        (8, 10, {"hands_at_seat": 3}, -0.483199099503),  # no room to resplit
        (1, 6, {}, 0.68236641601),
        (10, 5, {"decks": 1}, 0.326617820316),
        (10, 6, {"unseen": (10, 6, 7, 5, 6, 8, 12, 13, 12, 61)}, 1.572551807888),
    ],
)
def test_splits(pair, upcard, options, value):
    assert advise([pair, pair], upcard, **options).values["split"] == approx(value, abs=1e-9)


@pytest.mark.parametrize(("tens", "best"), [(9, "no-insurance"), (10, "insurance")])
def test_insurance_pays_when_over_a_third_of_the_cards_are_tens(tens, best):
    advice = advise([10, 9], 1, unseen=(3, *[2] * 8, tens), moves=INSURANCE_MOVES)
    assert advice.best == best
    assert advice.values["insurance"] == approx((3 * tens / (19 + tens) - 1) / 2)


@pytest.mark.parametrize("unseen", [(0,) * 9 + (2,), (1, -1, 0, 0, 2, 0, 0, 0, 0, 1)])
def test_a_shoe_that_runs_out_gives_an_estimate_and_says_so(unseen):
    advice = advise([2, 2], 1, unseen=unseen, decks=1)
    assert not advice.exact
    assert all(-2 < value < 2 for value in advice.values.values())


async def test_the_default_rules_give_the_published_edge_and_chart():
    with closing(Coach()) as coach:  # through the worker, as the bot asks
        analysis = await coach.analyse(Rules())
    assert analysis.house_edge * 100 == approx(0.33026804, abs=1e-6)
    assert analysis.chart.tables() == PUBLISHED_CHART.tables()


def test_an_opening_is_looked_up_as_it_would_be_worked_out(once):
    analysis, random, looked_up = once.analysis(Rules()), Random(1), Counter()
    for number in range(400):
        seats = 1 + (number % 8 == 0)
        game = Casino(shuffled(random.randbytes(32), Rules().decks), Rules(), [10] * seats)
        while game.waiting:
            seat = game.waiting[0]
            legal = game.legal_moves(seat)
            moves = tuple(move for move in legal if number % 5 or not game.cost(seat, move))
            position = position_of(game.view(), seat, Mode.CASINO, Rules(), moves)
            if found := opening_advice(position, analysis):
                worked_out = advise_casino(position)
                assert found.values == approx(worked_out.values, abs=1e-12)
                assert found[1:4] == approx(worked_out[1:4], abs=1e-12)
                looked_up.update(moves)
            game.play(seat, random.choice(legal))
    assert looked_up[Move.HIT] > looked_up[Move.DOUBLE] > looked_up[Move.SPLIT] > 10


def test_solo():
    assert solo_value() == approx(-0.054598449341, abs=1e-9)
    advice = solo(["A", "5"])
    assert advice.values == approx({"stay": -0.394747611364, "hit": -0.521598995333}, abs=1e-9)
    assert advice.bust_chance == approx(0.64)


@with_reference
def test_every_reference_hand():
    figures = load("action_values")
    for case in figures["cases"] + figures["depleted_cases"]:
        hand, upcard = [points(rank) for rank in case["player"]], points(case["upcard"])
        options = {"decks": case.get("decks", 6), "hit_soft_17": case["hit_soft_17"]}
        values = advise(
            hand, upcard, unseen=tuple(case.get("unseen", {}).values()), **options
        ).values
        for move in ("stand", "hit", "double", "split"):
            if move in case:
                assert values[move.replace("stand", "stay")] == approx(case[move], abs=1e-9), case


@with_reference
@pytest.mark.parametrize("case", load("house_edges")["rule_sets"] if REFERENCE.exists() else [])
def test_every_reference_edge(case, once):
    names = ("decks", "hit_soft_17", "blackjack_pays", "double_after_split", "late_surrender")
    edge = once.analysis(Rules(*(case[name] for name in names))).house_edge
    assert edge * 100 == approx(case["composition_dependent_pct"], abs=1e-6)


@with_reference
def test_every_reference_chart(once):
    for case in load("basic_strategy")["charts"]:
        rows = (
            {(points(key),): " ".join(cells) for key, cells in case[name].items() if key != "21"}
            for name in ("hard", "soft", "pair")
        )
        chart = Chart(*map(section, rows))
        analysis = once.analysis(Rules(hit_soft_17=case["hit_soft_17"]))
        assert analysis.chart.tables() == chart.tables()
        assert (chart == PUBLISHED_CHART) is not case["hit_soft_17"]


@with_reference
def test_every_reference_dealer():
    for case in load("dealer_outcomes")["tables"]:
        for rank, outcomes in case["given_no_blackjack"].items():
            shoe = with_card(tuple(n * case["decks"] for n in ONE_DECK), points(rank), -1)
            (chances,) = casino_dealer(points(rank), case["hit_soft_17"]).chances(np.array([shoe]))
            assert list(chances / chances.sum()) == approx(list(outcomes.values()), abs=1e-9)


@with_reference
def test_every_reference_solo_hand():
    for case in load("solo")["sample_hands"]:
        advice = solo(case["cards"])
        assert advice.values == approx({m: case[m]["ev"] for m in ("stay", "hit")}, abs=1e-9)
        assert advice.bust_chance == approx(case["bust_on_next_card"], abs=1e-9)
