"""The course that `/stats` plots, and whether its "1 in N" is true, by simulation."""

import json
from functools import cache
from random import Random

import pytest

from blackjack.engine.record import Record, Step
from blackjack.engine.round import Mode, Move
from blackjack.engine.rules import Rules
from blackjack.house.admin import reset
from blackjack.house.learning.reference import Reference
from blackjack.house.privacy.export import export
from blackjack.house.stats import grading, summary
from blackjack.house.stats.luck import MAX_POINTS, VARIANCE, Course
from blackjack.odds.worker import advise
from blackjack.values.play import Play
from blackjack.values.shards import Shards
from blackjack.values.totals import Totals
from cogs.views.language import ENGLISH
from cogs.views.stats.summary import luck_text, stats_payload
from tests.support.house_driver import ADMIN, ANN
from tests.support.reference import PUBLISHED_CHART

EDGE = 0.00333
PLAYERS = 1_000


def copy_the_dealer(game, seat):
    if game.insuring:
        return Move.INSURE
    return Move.HIT if game.hand_in_play.total < 17 else Move.STAY


def double_too_much(game, seat):
    is_tempting = Move.DOUBLE in game.legal_moves(seat) and game.hand_in_play.total < 15
    return Move.DOUBLE if is_tempting else copy_the_dealer(game, seat)


@cache
def real_rounds(choose, count):
    """Each round's result, the cost of its mistakes and its stake in the end, per opening stake."""
    random, found = Random(1), []
    for _ in range(count):
        record = Record(Mode.CASINO, random.randbytes(32), (10,), Rules())
        game = record.deal()
        while game.waiting:
            record.steps.append(Step(0, choose(game, 0)))
            game.play(0, record.steps[-1].move)
        (result,), mistakes = game.results(), 0
        if choose != PUBLISHED_CHART.choose:
            decisions = grading.replay(Play(0, 0, 0, 0, 0, "casino", "", record)).decisions
            mistakes = sum(advise(each.position).mistake(each.step.move) for each in decisions)
        staked = sum(hand.stake for hand in game.seats[0])
        found.append(((result.returned - result.staked) / 10, mistakes, staked / 10))
    # The sample's own luck would be shared by every player who draws from it.
    luck = sum(result + mistakes + EDGE for result, mistakes, _ in found) / count
    return [(result - luck, mistakes, staked) for result, mistakes, staked in found]


def by_the_chart():
    return real_rounds(PUBLISHED_CHART.choose, 30_000)


def test_the_variance_is_that_of_real_rounds():
    squares = [(result**2, staked**2) for result, _, staked in by_the_chart()]
    results, stakes = map(sum, zip(*squares, strict=True))
    assert results / stakes == pytest.approx(VARIANCE, abs=0.02)


BETS = {
    "flat": lambda random, last, lost: 100,
    "10 to 10,000": lambda random, last, lost: 10 ** random.uniform(1, 4),
    "one in five is huge": lambda random, last, lost: 10_000 if random.random() < 0.2 else 10,
    "doubled after a loss": lambda random, last, lost: min(2 * last, 80) if lost else 10,
}


def courses(pool, bet, rounds=400):
    random = Random(2)
    for _ in range(PLAYERS):
        course, stake, result = Course(), 10, 0
        for _ in range(rounds):
            stake = bet(random, stake, result < -0.3)
            result, mistakes, staked = random.choice(pool)
            totals = Totals(
                result=result * stake, expected=-EDGE * stake, mistakes=mistakes * stake
            )
            course.add(totals, staked * stake)
        yield course


@pytest.mark.parametrize(
    ("choose", "bets"),
    [*((None, each) for each in BETS), (copy_the_dealer, "flat"), (double_too_much, "flat")],
)
def test_one_in_so_many_is_calibrated(choose, bets):
    pool = real_rounds(choose, 1_500) if choose else by_the_chart()
    judged = [each for each in courses(pool, BETS[bets]) if each.share_as_far_out is not None]
    assert len(judged) > 0.8 * PLAYERS
    for one_in in (3, 6, 20):
        for sign in (1, -1):
            told = sum(c.luck * sign > 0 and c.share_as_far_out <= 1 / one_in for c in judged)
            print(choose, bets, one_in, sign, told / len(judged))
            error = (len(judged) * (one_in - 1)) ** 0.5 / one_in
            assert told == pytest.approx(len(judged) / one_in, abs=3.5 * error)
    if choose is None:
        inside = sum(c.last.band[0] < c.last.result < c.last.band[1] for c in judged)
        assert inside / len(judged) == pytest.approx(0.9, abs=0.025)


def course_of(*stakes, result=-0.2):
    course = Course()
    for stake in stakes:
        course.add(Totals(result=result * stake), stake)
    return course


def test_nothing_is_said_of_few_rounds_or_of_a_few_that_dwarf_the_rest():
    assert luck_text(course_of(*[10] * 24), ENGLISH) == ""
    assert luck_text(course_of(*[10] * 500, *[10_000] * 3), ENGLISH) == ""
    assert luck_text(course_of(*[10] * 25), ENGLISH) == "About 1 in 7 players has luck this bad."
    assert "Fewer than 1 in 1,000" in luck_text(course_of(*[10] * 25, result=1), ENGLISH)


def test_a_course_does_not_grow_and_keeps_its_whole_length():
    course = course_of(*[10] * 12_345)
    assert MAX_POINTS / 2 <= len(course.line) <= MAX_POINTS + 1
    assert [point.rounds for point in course.line] == [*range(0, 12_345, course.stride), 12_345]


@pytest.fixture
async def played(house, stack, coach):
    """Ann wins 100 in public, loses 700 in private, and wins 20 in public."""
    for bet, cards, private in (
        (100, "10 9 10 9", False),
        (700, "10 9 7 9", True),
        (20, "10 9 10 9", False),
    ):
        stack(cards)
        house.press(ANN, house.open(ANN, bet=bet, private=private), "stay")
    grades = await grading.grade(coach, house.run(grading.ungraded, Shards()))
    house.run(grading.store_grades, grades, [])


def test_others_see_no_private_round(played, quiz):
    public, own = quiz.stats(ANN), quiz.stats(ANN, with_private=True)
    assert [point.result / 10 for point in public.course.line] == [0, 100, 120]
    assert [point.result / 10 for point in own.course.line] == [0, 100, -600, -580]
    shown = stats_payload("Ann", public, ENGLISH, are_own=False)
    assert shown.picture.scene.plot.actual == (0, 1_000, 1_200)
    assert ("+120 in 2 casino rounds" in shown.text, shown.rows) == (True, [[]])


def test_the_export_gives_chips(played, house):
    with house.database.reading() as db:
        (server,) = json.loads(export(db, ANN.id)[1])["servers"]
    assert [(row["result"], row["unit"]) for row in server["stats"]] == [(-580, "chips")]
    assert server["casino_course"][0]["courses"]["with_private"]["points"][-1]["result"] == -580


def test_a_reset_clears_the_course(played, house, quiz):
    house.run(reset.reset_economy, ADMIN, 0)
    assert quiz.stats(ANN, with_private=True).course == Course()


def test_a_member_who_has_only_practised_has_stats(quiz):
    quiz.sit(ANN)
    shown = stats_payload("Ann", quiz.stats(ANN), ENGLISH, are_own=True)
    assert "Challenge streak: 1\n10 of 291 hands mastered" in shown.text
    assert [each.value for each in shown.picture.scene.figures] == ["0", "–", "0", "1", "10/291"]


def test_stats_without_a_lesson_do_not_wait_for_the_coach(house):
    house.press(ANN, house.open(ANN), "stay")
    assert house.run(summary.member_stats, Reference(), ANN.id).mastered == 0
