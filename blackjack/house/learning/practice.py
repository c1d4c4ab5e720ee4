"""`/practice`: endless questions, on what a member most needs."""

from enum import StrEnum
from math import inf
from random import SystemRandom
from typing import NamedTuple

import msgspec

from blackjack.engine.round import Move
from blackjack.engine.rules import Rules
from blackjack.house.chips import bank, exclusions
from blackjack.house.double_taps import is_double_tap
from blackjack.house.learning import progress, questions, refusals
from blackjack.house.learning.questions import Question, ShownQuestion, Verdict
from blackjack.house.learning.reference import Reference
from blackjack.house.transaction import Member, Transaction
from blackjack.odds.cells import Cell, cell_of
from blackjack.odds.syllabus import Syllabus
from blackjack.store.queries import learning

_random = SystemRandom()


class Topic(StrEnum):
    """What to practise. The values are stored, and all but the last are choices of `/practice`."""

    HARD = "hard"
    SOFT = "soft"
    PAIRS = "pairs"
    SURRENDER = "surrender"
    INSURANCE = "insurance"
    NEEDED = "needed"


class _Asked(msgspec.Struct):
    number: int  # random, so that no old button can name a new question
    question: Question
    rules: Rules


class _State(msgspec.Struct):
    """Where a member's practice stands, stored as JSON."""

    topic: Topic
    asked: _Asked
    habits: list[Question] = []  # to ask before the topic's own
    rules: Rules | None = None  # in place of the server's
    last: tuple[_Asked, Move] | None = None
    answered_at: float = 0.0
    answered: int = 0
    right: int = 0


class Practice(NamedTuple):
    topic: Topic
    rules: Rules | None  # if they are not the server's
    number: int
    posed: ShownQuestion
    verdict: Verdict | None  # on the question before
    answered: int
    right: int
    with_picture: bool


def begin(
    tx: Transaction,
    reference: Reference,
    member: Member,
    topic: Topic,
    *,
    rules: Rules | None = None,
    habits_first: bool = False,
) -> Practice:
    if topic is Topic.SURRENDER and not (rules or tx.options.rules).surrender:
        raise refusals.NoSurrenderHere
    account_id = exclusions.require_allowed(tx, member).id
    syllabus = reference.syllabus(rules or tx.options.rules)
    habits = progress.habits(tx, account_id, syllabus) if habits_first else []
    queue = list(dict.fromkeys(habit.slip.question for habit in habits))
    asked = _next_question(tx, syllabus, account_id, topic, queue, None)
    return _save(tx, reference, account_id, _State(topic, asked, queue, rules))


def answer(
    tx: Transaction, reference: Reference, member: Member, number: int, move: Move
) -> Practice:
    """Take an answer, and return the open question. An outdated press answers nothing."""
    account = bank.find_account(tx, member.id)
    row = learning.practices.get(tx.db, account.id) if account else None
    if account is None or row is None:
        raise refusals.PracticeIsGone
    exclusions.require_allowed(tx, member)
    state = msgspec.json.decode(row.state, type=_State)
    question, rules = state.asked.question, state.asked.rules
    is_current = number == state.asked.number and questions.is_an_answer(question, rules, move)
    if not is_current or is_double_tap(tx.now, state.answered_at):
        return _shown(tx, reference, state)
    verdict = questions.judge(question, rules, move, reference)
    progress.note_move(tx, account.id, question, verdict)
    state.last, state.answered_at = (state.asked, move), tx.now
    state.answered, state.right = state.answered + 1, state.right + (not verdict.cost)
    syllabus = reference.syllabus(state.rules or tx.options.rules)
    cell = cell_of(verdict.posed.position)
    state.asked = _next_question(tx, syllabus, account.id, state.topic, state.habits, cell)
    return _save(tx, reference, account.id, state)


def _next_question(
    tx: Transaction,
    syllabus: Syllabus,
    account_id: int,
    topic: Topic,
    queue: list[Question],
    just_asked: Cell | None,
) -> _Asked:
    """Take the next question from `queue`, or else make one."""
    if queue:
        question = queue.pop(0)
    else:
        cells = _cells_of(topic, syllabus) or syllabus.by_cost
        others = [each for each in cells if each != just_asked]
        question = _most_needed(tx, account_id, syllabus, others or cells)
    return _Asked(_random.getrandbits(48), question, syllabus.rules)


def _cells_of(topic: Topic, syllabus: Syllabus) -> list[Cell]:
    """A topic's cells, costliest first. Surrender has none once the rules have dropped it."""
    if topic is Topic.NEEDED:
        return syllabus.by_cost
    if topic is Topic.SURRENDER:
        return [cell for cell in syllabus.by_cost if cell in syllabus.surrenders]
    return [cell for cell in syllabus.by_cost if cell.kind.value == topic.value]


def _most_needed(
    tx: Transaction, account_id: int, syllabus: Syllabus, cells: list[Cell]
) -> Question:
    """A mistake that is due; or else the first cell that is unseen; or else the longest unasked."""
    wanted = set(cells)
    for habit in progress.due(tx, account_id, syllabus):
        if habit.lesson.cell in wanted:
            return habit.slip.question
    seen_at = progress.seen_at(tx, account_id, syllabus)
    cell = min(cells, key=lambda each: seen_at.get(each, -inf))
    return questions.question_on(_random.choice(syllabus.openings(cell)), _random)


def _save(tx: Transaction, reference: Reference, account_id: int, state: _State) -> Practice:
    learning.practices.put(tx.db, account_id, state=msgspec.json.encode(state).decode())
    return _shown(tx, reference, state)


def _shown(tx: Transaction, reference: Reference, state: _State) -> Practice:
    verdict = None
    if state.last:
        asked, move = state.last
        verdict = questions.judge(asked.question, asked.rules, move, reference)
    posed = questions.pose(state.asked.question, state.asked.rules)
    return Practice(
        state.topic,
        state.rules,
        state.asked.number,
        posed,
        verdict,
        state.answered,
        state.right,
        tx.options.pictures,
    )
