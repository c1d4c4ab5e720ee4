from collections import Counter
from random import Random

import pytest

from blackjack.engine.round import Move
from blackjack.engine.rules import Rules
from blackjack.house.chips.bank import DAY
from blackjack.house.learning import progress
from blackjack.house.learning.practice import Topic
from blackjack.house.learning.progress import Mastery
from blackjack.house.live.requests import Press
from blackjack.house.stats import grading, summary
from blackjack.house.tables import rounds
from blackjack.house.tables.hint import ask_for_hint, note_hint
from blackjack.odds.cells import CELLS, INSURANCE, Cell, Kind, cell_of
from blackjack.values.shards import Shards
from cogs.views.coach.habits import habits_message
from cogs.views.language import ENGLISH
from tests.support.house_driver import ANN, refused
from tests.support.quiz_driver import cell

SIXTEEN_AGAINST_SEVEN = Cell(Kind.HARD, 16, 7)


async def grade(house, coach):
    grades = await grading.grade(coach, house.run(grading.ungraded, Shards()))
    house.run(grading.store_grades, grades, [])
    return house.run(summary.member_stats, None, ANN.id)


def take_a_hint(house, game):
    asked = house.run(ask_for_hint, Press(ANN, house.now, game.game_id, game.round_number))
    house.run(note_hint, game.game_id, asked, has_hint=True)


def play(house, *moves):
    game = house.open(ANN, bet=10)
    for move in moves:
        game = house.press(ANN, game, move)


def habit_lines(quiz):
    return habits_message(quiz.habits(ANN), ENGLISH)[0].splitlines()[1:]


def mastery(quiz, which):
    return quiz.marks(ANN)[which]


def test_insurance_on_two_aces_counts_too(house, quiz, stack):
    stack("A A A 9")
    play(house, "no-insurance", "stay")
    house.grade()
    assert mastery(quiz, INSURANCE) is Mastery.MASTERED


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
        assert mastery(quiz, missed) is expected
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
    habits = quiz.habits(ANN)
    assert [(cell, slip.move, better, slip.times) for (cell, better), slip in habits] == [
        (Cell(Kind.HARD, 11, 6), Move.STAY, Move.DOUBLE, 1),
        (SIXTEEN_AGAINST_SEVEN, Move.STAY, Move.HIT, 2),
        (Cell(Kind.HARD, 12, 2), Move.STAY, Move.HIT, 1),
    ]
    shown = quiz.practice(ANN, habits_first=True)
    for habit in habits:
        assert cell(shown) == habit.lesson.cell
        shown = quiz.answer(ANN, shown, habit.lesson.answer)
    house.now += 60
    due = {habit.lesson.cell for habit in habits} | {INSURANCE}
    assert cell(quiz.practice(ANN)) in due


async def test_a_move_after_a_hint_is_neither_accuracy_nor_mastery(house, quiz, stack, coach):
    stack("10 7 6 10 2")
    game = house.open(ANN, bet=100)
    take_a_hint(house, game)
    house.restart()
    house.press(ANN, house.press(ANN, game, "hit"), "stay")
    assert (await grade(house, coach)).by_mode["casino"].decisions == 1
    assert mastery(quiz, SIXTEEN_AGAINST_SEVEN) is Mastery.UNSEEN
    assert mastery(quiz, Cell(Kind.HARD, 18, 7)) is Mastery.MASTERED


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
    assert set(quiz.marks(ANN).values()) == {Mastery.UNSEEN}


async def test_playing_against_a_hint_is_a_mistake(house, quiz, stack, coach):
    stack("10 7 6 10")
    game = house.open(ANN, bet=100)
    take_a_hint(house, game)
    house.press(ANN, game, "stay")
    account = (await grade(house, coach)).account
    assert (account.decisions, account.best_decisions) == (1, 0)
    assert mastery(quiz, SIXTEEN_AGAINST_SEVEN) is Mastery.SHAKY


def test_a_hint_that_comes_after_the_move_marks_no_later_one(house, stack):
    stack("2 7 3 10 2")
    game = house.open(ANN, bet=100)
    asked = house.run(ask_for_hint, Press(ANN, house.now, game.game_id, game.round_number))
    house.press(ANN, game, "hit")
    house.run(note_hint, game.game_id, asked, has_hint=True)
    assert not house.look(game).round.lineup[0].has_hint


async def test_practice_asks_the_hand_that_was_misplayed(house, quiz, stack, coach):
    stack("2 6 4 10 5 10")
    play(house, "hit", "stay")
    await grade(house, coach)
    assert habit_lines(quiz) == ["› 11 against 6: Stay instead of **Hit**, 1 time"]
    shown = quiz.practice(ANN, habits_first=True)
    assert [card.rank for card in shown.posed.view.active_hand(0).cards] == ["2", "4", "5"]
    assert shown.posed.position.moves == (Move.HIT, Move.STAY)
    assert quiz.answer(ANN, shown, Move.HIT).right == 1


async def test_a_cell_is_mastered_only_by_its_own_move(house, quiz, stack, coach):
    stack("2 5 4 10 5 10 10", "9 4 3 10 10", "6 5 5 10 10 10")
    for moves, which, mark in (
        (["hit", "hit"], Cell(Kind.HARD, 11, 5), Mastery.UNSEEN),
        (["hit"], Cell(Kind.HARD, 12, 4), Mastery.UNSEEN),  # which is almost as good as Stay
        (["double"], Cell(Kind.HARD, 11, 5), Mastery.MASTERED),
    ):
        play(house, *moves)
        await grade(house, coach)
        assert mastery(quiz, which) is mark


async def test_habits_have_true_counts_and_follow_todays_rules(house, quiz, stack, coach):
    stack("10 A 6 9", "10 A 6 9 10", "10 9 K 9 10", "2 7 3 10")
    for moves in (["no-insurance", "stay"], ["no-insurance", "double"]):
        play(house, *moves)
    await grade(house, coach)
    assert habit_lines(quiz) == [
        f"› 16 against A: {move} instead of **Surrender**, 1 time" for move in ("Double", "Stay")
    ]
    house.set(surrender=False)
    assert habit_lines(quiz) == []
    assert mastery(quiz, Cell(Kind.HARD, 16, 1)) is Mastery.UNSEEN


async def test_a_habit_beyond_the_printed_rows_says_so(house, quiz, stack, coach):
    stack("10 9 5 9 5 10", "2 7 3 10")
    play(house, "hit", "hit")
    play(house, "stay")
    await grade(house, coach)
    assert [line.split(":")[0] for line in habit_lines(quiz)] == [
        "› 18 or more against 9",
        "› 8 or less against 7",
    ]


@pytest.mark.parametrize("seed", range(3))
async def test_every_habit_was_played_that_often_and_its_move_is_accepted(
    house, quiz, coach, monkeypatch, seed
):
    random, played = Random(seed), Counter()
    monkeypatch.setattr(rounds, "new_seed", lambda: random.randbytes(32))
    monkeypatch.setattr(progress, "HABITS_NAMED", 1_000)
    for surrender in (True, False, True):
        house.set(surrender=surrender)
        for _ in range(25):
            house.set_balance(ANN, random.choice((11, 12)) if house.balance(ANN) > 99 else 900)
            game = house.open(ANN, bet=10)
            while game.phase.in_play:
                game = house.press(ANN, game, random.choice(sorted(game.round.moves)).value)
        grades = await grading.grade(coach, house.run(grading.ungraded, Shards()))
        house.run(grading.store_grades, grades, [])
        for each in grades:
            for (step, _, position), advice in zip(each.replay.decisions, each.advice, strict=True):
                if advice.mistake(step.move):
                    played[cell_of(position), advice.by_the_chart, step.move] += 1
        habits = quiz.habits(ANN)
        assert len(habits) > 5
        for lesson, slip in habits:
            assert slip.times == played[*lesson, slip.move]
            assert surrender or Move.SURRENDER not in (lesson.answer, slip.move)
        shown = quiz.practice(ANN, habits_first=True)
        for lesson in {slip.question: lesson for lesson, slip in habits}.values():
            assert cell(shown) == lesson.cell
            shown = quiz.answer(ANN, shown, lesson.answer, after=0.6)
            assert not shown.verdict.cost


async def test_progress_under_other_rules_marks_no_right_move_wrong(house, quiz, stack, coach):
    """11 against 10 is a Double here, and a Hit in Europe."""
    european, eleven = Rules.preset("european"), Cell(Kind.HARD, 11, 10)
    stack("6 10 5 10 10")
    play(house, "double")
    await grade(house, coach)
    shown = quiz.practice(ANN, Topic.HARD, rules=european)
    while cell(shown) != eleven:
        shown = quiz.answer(ANN, shown, quiz.best(shown))
    assert quiz.answer(ANN, shown, Move.DOUBLE).verdict.cost
    assert (mastery(quiz, eleven), quiz.habits(ANN)) == (Mastery.MASTERED, [])
    assert quiz.run(summary.own_marks, ANN.id, european)[eleven] is Mastery.SHAKY
    house.now += 60
    assert cell(quiz.practice(ANN)) != eleven
    again = quiz.practice(ANN, rules=european)
    assert (cell(again), quiz.answer(ANN, again, Move.HIT).right) == (eleven, 1)
