import pytest

from blackjack.engine.round import Move
from blackjack.house.chips.bank import DAY
from blackjack.house.learning import progress
from blackjack.house.learning.practice import Topic
from blackjack.house.learning.progress import Mastery
from blackjack.house.live.requests import Press
from blackjack.house.stats import grading, summary
from blackjack.house.tables.hint import ask_for_hint
from blackjack.odds.cells import CELLS, INSURANCE, Cell, Kind
from blackjack.values.shards import Shards
from tests.support.house_driver import ANN, refused
from tests.support.quiz_driver import cell

SIXTEEN_AGAINST_SEVEN = Cell(Kind.HARD, 16, 7)


async def grade(house, coach):
    grades = await grading.grade(coach, house.run(grading.ungraded, Shards()))
    house.run(grading.store_grades, grades, [])
    return house.run(summary.member_stats, ANN.id)


def mastery(house, which):
    return house.run(progress.mastery, ANN.id)[which]


def test_every_cell_comes_once_the_costliest_first_and_then_it_goes_on(house, quiz):
    shown, seen = quiz.practice(ANN), []
    for _ in range(len(CELLS) + 5):
        seen.append(cell(shown))
        shown = quiz.answer(ANN, shown, quiz.best(shown))
    assert set(seen[: len(CELLS)]) == set(CELLS.values())
    assert seen[len(CELLS) :] == seen[:5]
    assert seen.index(Cell(Kind.HARD, 11, 6)) < 50 < seen.index(Cell(Kind.HARD, 18, 10))
    assert house.rows("SELECT count(*) FROM progress") == [(len(CELLS),)]
    assert (shown.answered, shown.right) == (len(seen), len(seen))


@pytest.mark.parametrize("topic", [Topic.HARD, Topic.SOFT, Topic.PAIRS, Topic.INSURANCE])
def test_a_topic_keeps_to_its_section(quiz, topic):
    shown = quiz.practice(ANN, topic)
    for _ in range(5):
        assert cell(shown).kind == topic.value
        shown = quiz.answer(ANN, shown, quiz.worst(shown), after=45)


def test_surrender_is_not_always_the_answer_to_its_topic(house, quiz):
    shown, answers = quiz.practice(ANN, Topic.SURRENDER), set()
    for _ in range(20):
        answers.add(quiz.best(shown))
        shown = quiz.answer(ANN, shown, quiz.best(shown))
    assert {Move.SURRENDER, Move.HIT} <= answers
    house.set(surrender=False)
    after = quiz.answer(ANN, shown, Move.SURRENDER)
    assert after.verdict.move is Move.SURRENDER
    assert Move.SURRENDER not in after.posed.position.moves
    with refused("no surrender"):
        quiz.practice(ANN, Topic.SURRENDER)


def test_a_mistake_comes_back_at_growing_intervals(house, quiz):
    shown = quiz.practice(ANN)
    missed, waits = cell(shown), []
    quiz.answer(ANN, shown, quiz.worst(shown))
    for expected in (Mastery.SHAKY, Mastery.SHAKY, Mastery.MASTERED, Mastery.MASTERED):
        assert mastery(house, missed) is expected
        ((due_at,),) = house.rows("SELECT due_at FROM progress WHERE due_at IS NOT NULL")
        waits.append(due_at - house.now)
        house.now = due_at - 1
        assert cell(quiz.practice(ANN)) != missed
        house.now = due_at
        shown = quiz.practice(ANN)
        assert cell(shown) == missed
        quiz.answer(ANN, shown, quiz.best(shown))
    assert waits[:2] == [60, 600]
    assert DAY <= waits[2] < waits[3]


def test_a_repeated_press_or_a_double_tap_answers_nothing(quiz):
    first = quiz.practice(ANN)
    second = quiz.answer(ANN, first, Move.HIT)
    assert quiz.answer(ANN, second, Move.HIT, after=0.3) == second
    assert quiz.answer(ANN, first, Move.STAY) == second


async def test_mistakes_in_real_rounds_are_habits_and_come_first(house, quiz, stack, coach):
    stack("10 7 6 10", "9 7 7 10", "6 6 5 10", "10 A 9 7", "10 2 2 10")
    for moves in (["stay"], ["stay"], ["stay"], ["insurance", "stay"], ["stay"]):
        game = house.open(ANN, bet=100)
        for move in moves:
            game = house.press(ANN, game, move)
    await grade(house, coach)
    habits = house.run(summary.own_habits, ANN.id)
    assert [(habit.cell, habit.move, habit.better, habit.times) for habit in habits] == [
        (Cell(Kind.HARD, 11, 6), Move.STAY, Move.DOUBLE, 1),
        (SIXTEEN_AGAINST_SEVEN, Move.STAY, Move.HIT, 2),
        (Cell(Kind.HARD, 12, 2), Move.STAY, Move.HIT, 1),
    ]
    shown = quiz.practice(ANN, habits_first=True)
    for habit in habits:
        assert cell(shown) == habit.cell
        shown = quiz.answer(ANN, shown, habit.better)
    house.now += 60
    due = {habit.cell for habit in habits} | {INSURANCE}
    assert cell(quiz.practice(ANN)) in due


async def test_a_move_after_a_hint_is_neither_accuracy_nor_mastery(house, stack, coach):
    stack("10 7 6 10 2")
    game = house.open(ANN, bet=100)
    house.run(ask_for_hint, Press(ANN, house.now, game.game_id, game.round_number))
    house.restart()
    house.press(ANN, house.press(ANN, game, "hit"), "stay")
    assert (await grade(house, coach)).by_mode["casino"].decisions == 1
    assert mastery(house, SIXTEEN_AGAINST_SEVEN) is Mastery.UNSEEN
    assert mastery(house, Cell(Kind.HARD, 18, 7)) is Mastery.MASTERED


async def test_with_hints_off_a_live_hand_changes_no_question_and_no_mark(
    house, quiz, stack, coach
):
    house.set(hints=False)
    before = cell(quiz.practice(ANN))
    stack("10 7 3 10 2")
    house.press(ANN, house.open(ANN, bet=100), "hit")
    house.now += 120
    await grade(house, coach)
    assert cell(quiz.practice(ANN)) == before
    assert set(house.run(progress.mastery, ANN.id).values()) == {Mastery.UNSEEN}
