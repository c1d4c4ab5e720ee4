"""`/practice`: endless questions, on what a member most needs."""

from enum import StrEnum
from random import SystemRandom
from typing import NamedTuple

import msgspec

from blackjack.engine.round import Move
from blackjack.engine.rules import Rules
from blackjack.house.chips import bank, exclusions
from blackjack.house.double_taps import is_double_tap
from blackjack.house.learning import progress, questions, refusals
from blackjack.house.learning.questions import Question, ShownQuestion, Syllabuses, Verdict
from blackjack.house.transaction import Member, Transaction
from blackjack.odds.cells import CELLS, Cell, cell_of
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
    queue: list[str]  # cells to ask about before the topic's own
    asked: _Asked
    last: tuple[_Asked, Move] | None = None
    answered_at: float = 0.0
    answered: int = 0
    right: int = 0


class Practice(NamedTuple):
    topic: Topic
    number: int
    posed: ShownQuestion
    verdict: Verdict | None  # on the question before
    answered: int
    right: int
    with_picture: bool


def begin(
    tx: Transaction,
    syllabuses: Syllabuses,
    member: Member,
    topic: Topic,
    *,
    habits_first: bool = False,
) -> Practice:
    if topic is Topic.SURRENDER and not tx.options.rules.surrender:
        raise refusals.NoSurrenderHere
    account_id = exclusions.require_allowed(tx, member).id
    queue = [habit.cell.key for habit in progress.habits(tx, account_id)] if habits_first else []
    asked = _next_question(tx, syllabuses, account_id, topic, queue, None)
    return _save(tx, syllabuses, account_id, _State(topic, queue, asked))


def answer(
    tx: Transaction, syllabuses: Syllabuses, member: Member, number: int, move: Move
) -> Practice:
    """Take an answer, and return the open question. An outdated press answers nothing."""
    account = bank.find_account(tx, member.id)
    row = learning.practices.get(tx.db, account.id) if account else None
    if account is None or row is None:
        raise refusals.PracticeIsGone
    exclusions.require_allowed(tx, member)
    state = msgspec.json.decode(row.state, type=_State)
    question, syllabus = state.asked.question, questions.syllabus_for(syllabuses, state.asked.rules)
    is_current = number == state.asked.number and questions.is_an_answer(question, move, syllabus)
    if not is_current or is_double_tap(tx.now, state.answered_at):
        return _shown(tx, syllabuses, state)
    verdict = questions.judge(question, move, syllabus)
    cell = cell_of(verdict.posed.position)
    progress.note_move(tx, account.id, cell, move, verdict.advice)
    state.last, state.answered_at = (state.asked, move), tx.now
    state.answered, state.right = state.answered + 1, state.right + (not verdict.cost)
    state.asked = _next_question(tx, syllabuses, account.id, state.topic, state.queue, cell)
    return _save(tx, syllabuses, account.id, state)


def _next_question(
    tx: Transaction,
    syllabuses: Syllabuses,
    account_id: int,
    topic: Topic,
    queue: list[str],
    just_asked: Cell | None,
) -> _Asked:
    """Make the next question, on the first cell of `queue` if that has one."""
    syllabus = questions.syllabus_for(syllabuses, tx.options.rules)
    if queue:
        cell = CELLS[queue.pop(0)]
    else:
        cells = _cells_of(topic, syllabus) or syllabus.by_cost
        cell = _most_needed(tx, account_id, [each for each in cells if each != just_asked] or cells)
    question = questions.question_on(_random.choice(syllabus.openings(cell)), _random)
    return _Asked(_random.getrandbits(48), question, syllabus.rules)


def _cells_of(topic: Topic, syllabus: Syllabus) -> list[Cell]:
    """A topic's cells, costliest first. Surrender has none once the rules have dropped it."""
    if topic is Topic.NEEDED:
        return syllabus.by_cost
    if topic is Topic.SURRENDER:
        return [cell for cell in syllabus.by_cost if cell in syllabus.surrenders]
    return [cell for cell in syllabus.by_cost if cell.kind.value == topic.value]


def _most_needed(tx: Transaction, account_id: int, cells: list[Cell]) -> Cell:
    """A mistake that is due; or else the first cell that is unseen; or else the longest unasked."""
    wanted = set(cells)
    known = {CELLS[row[0]]: row for row in learning.times(tx.db, account_id)}
    due = [
        (due_at, cell)
        for cell, (_, _, due_at, _) in known.items()
        if due_at is not None and due_at <= tx.now and cell in wanted
    ]
    if due:
        return min(due)[1]
    unseen = (cell for cell in cells if cell not in known)
    return next(unseen, None) or min(cells, key=lambda cell: known[cell].seen_at)


def _save(tx: Transaction, syllabuses: Syllabuses, account_id: int, state: _State) -> Practice:
    learning.practices.put(tx.db, account_id, state=msgspec.json.encode(state).decode())
    return _shown(tx, syllabuses, state)


def _shown(tx: Transaction, syllabuses: Syllabuses, state: _State) -> Practice:
    verdict = None
    if state.last:
        asked, move = state.last
        syllabus = questions.syllabus_for(syllabuses, asked.rules)
        verdict = questions.judge(asked.question, move, syllabus)
    posed = questions.pose(state.asked.question, state.asked.rules)
    return Practice(
        state.topic,
        state.asked.number,
        posed,
        verdict,
        state.answered,
        state.right,
        tx.options.pictures,
    )
