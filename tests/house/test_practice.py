import pytest

from blackjack.engine.round import Move
from blackjack.house.chips.bank import DAY
from blackjack.house.games import prompts
from blackjack.house.games.press import Press
from blackjack.house.learning import progress
from blackjack.house.learning.practice import Topic
from blackjack.house.learning.progress import Mastery
from blackjack.house.stats import grading, standings
from blackjack.odds.cells import CELLS, INSURANCE, Cell, Kind
from blackjack.values.shards import Shards
from tests.support.classroom import cell
from tests.support.floor import ANN, refused

SIXTEEN_AGAINST_SEVEN = Cell(Kind.HARD, 16, 7)


async def grade(floor, coach):
    grades = await grading.grade(coach, floor.run(grading.ungraded, Shards()))
    floor.run(grading.store_grades, grades, [])
    return floor.run(standings.member_stats, ANN.id)


def mastery(floor, which):
    return floor.run(progress.mastery, ANN.id)[which]


def test_every_cell_comes_once_the_costliest_first_and_then_it_goes_on(floor, room):
    shown, seen = room.practice(ANN), []
    for _ in range(len(CELLS) + 5):
        seen.append(cell(shown))
        shown = room.answer(ANN, shown, room.best(shown))
    assert set(seen[: len(CELLS)]) == set(CELLS.values())
    assert seen[len(CELLS) :] == seen[:5]
    assert seen.index(Cell(Kind.HARD, 11, 6)) < 50 < seen.index(Cell(Kind.HARD, 18, 10))
    assert floor.rows("SELECT count(*) FROM progress") == [(len(CELLS),)]
    assert (shown.answered, shown.right) == (len(seen), len(seen))


@pytest.mark.parametrize("topic", [Topic.HARD, Topic.SOFT, Topic.PAIRS, Topic.INSURANCE])
def test_a_topic_keeps_to_its_section(room, topic):
    shown = room.practice(ANN, topic)
    for _ in range(5):
        assert cell(shown).kind == topic.value
        shown = room.answer(ANN, shown, room.worst(shown), after=45)


def test_surrender_is_not_always_the_answer_to_its_topic(floor, room):
    shown, answers = room.practice(ANN, Topic.SURRENDER), set()
    for _ in range(20):
        answers.add(room.best(shown))
        shown = room.answer(ANN, shown, room.best(shown))
    assert {Move.SURRENDER, Move.HIT} <= answers
    floor.set(surrender=False)
    after = room.answer(ANN, shown, Move.SURRENDER)
    assert after.verdict.move is Move.SURRENDER
    assert Move.SURRENDER not in after.posed.position.moves
    with refused("no surrender"):
        room.practice(ANN, Topic.SURRENDER)


def test_a_mistake_comes_back_at_growing_intervals(floor, room):
    shown = room.practice(ANN)
    missed, waits = cell(shown), []
    room.answer(ANN, shown, room.worst(shown))
    for expected in (Mastery.SHAKY, Mastery.SHAKY, Mastery.MASTERED, Mastery.MASTERED):
        assert mastery(floor, missed) is expected
        ((due_at,),) = floor.rows("SELECT due_at FROM progress WHERE due_at IS NOT NULL")
        waits.append(due_at - floor.now)
        floor.now = due_at - 1
        assert cell(room.practice(ANN)) != missed
        floor.now = due_at
        shown = room.practice(ANN)
        assert cell(shown) == missed
        room.answer(ANN, shown, room.best(shown))
    assert waits[:2] == [60, 600]
    assert DAY <= waits[2] < waits[3]


def test_a_repeated_press_or_a_double_tap_answers_nothing(room):
    first = room.practice(ANN)
    second = room.answer(ANN, first, Move.HIT)
    assert room.answer(ANN, second, Move.HIT, after=0.3) == second
    assert room.answer(ANN, first, Move.STAY) == second


async def test_mistakes_in_real_rounds_are_habits_and_come_first(floor, room, stack, coach):
    stack("10 7 6 10", "9 7 7 10", "6 6 5 10", "10 A 9 7", "10 2 2 10")
    for moves in (["stay"], ["stay"], ["stay"], ["insurance", "stay"], ["stay"]):
        game = floor.open(ANN, bet=100)
        for move in moves:
            game = floor.press(ANN, game, move)
    await grade(floor, coach)
    habits = floor.run(standings.own_habits, ANN.id)
    assert [(habit.cell, habit.move, habit.better, habit.times) for habit in habits] == [
        (Cell(Kind.HARD, 11, 6), Move.STAY, Move.DOUBLE, 1),
        (SIXTEEN_AGAINST_SEVEN, Move.STAY, Move.HIT, 2),
        (Cell(Kind.HARD, 12, 2), Move.STAY, Move.HIT, 1),
    ]
    shown = room.practice(ANN, habits_first=True)
    for habit in habits:
        assert cell(shown) == habit.cell
        shown = room.answer(ANN, shown, habit.better)
    floor.now += 60
    due = {habit.cell for habit in habits} | {INSURANCE}
    assert cell(room.practice(ANN)) in due


async def test_a_move_after_a_hint_is_neither_accuracy_nor_mastery(floor, stack, coach):
    stack("10 7 6 10 2")
    game = floor.open(ANN, bet=100)
    floor.run(prompts.hint_question, Press(ANN, floor.now, game.game_id, game.round_number))
    floor.restart()
    floor.press(ANN, floor.press(ANN, game, "hit"), "stay")
    assert (await grade(floor, coach)).by_mode["casino"].decisions == 1
    assert mastery(floor, SIXTEEN_AGAINST_SEVEN) is Mastery.UNSEEN
    assert mastery(floor, Cell(Kind.HARD, 18, 7)) is Mastery.MASTERED


async def test_with_hints_off_a_live_hand_changes_no_question_and_no_mark(
    floor, room, stack, coach
):
    floor.set(hints=False)
    before = cell(room.practice(ANN))
    stack("10 7 3 10 2")
    floor.press(ANN, floor.open(ANN, bet=100), "hit")
    floor.now += 120
    await grade(floor, coach)
    assert cell(room.practice(ANN)) == before
    assert set(floor.run(progress.mastery, ANN.id).values()) == {Mastery.UNSEEN}
