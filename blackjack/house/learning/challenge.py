"""`/challenge`: ten questions a day, the same for a whole server, and one try at them.

The day's first caller has them drawn at random, and they are stored with the rules of that moment.
A member has one stored attempt, which gives way to the next only once it is finished.
"""

from dataclasses import dataclass
from random import SystemRandom
from typing import NamedTuple

import msgspec

from blackjack.engine.round import Move
from blackjack.engine.rules import Rules
from blackjack.house.chips import bank, exclusions
from blackjack.house.chips.bank import DAY
from blackjack.house.learning import papers, progress, questions, refusals
from blackjack.house.learning.questions import Posed, Question, Syllabuses, Verdict
from blackjack.house.pace import is_double_tap
from blackjack.house.transaction import Member, Transaction
from blackjack.odds.cells import cell_of
from blackjack.odds.syllabus import Syllabus
from blackjack.store.queries import learning
from blackjack.store.queries.accounts import Kind
from blackjack.values.account import Account
from blackjack.values.shards import NO_GUILD

PAY_PERCENT = 4  # of the server's daily chips, for each right answer


class _Paper(msgspec.Struct):
    """Stored as JSON, as is `_Attempt`: add to them, with defaults."""

    rules: Rules
    questions: list[Question]
    answered: list[int]  # how many members have, for each question
    right: list[int]


class _Attempt(msgspec.Struct):
    streak_before: int  # the days in a row that were finished, up to the one before this
    moves: list[Move] = []
    answered_at: float = 0.0
    earned: int = 0
    is_shared: bool = False


class Challenge(NamedTuple):
    """An attempt, as its member sees it."""

    day: int
    posed: Posed | None  # None once it is finished
    answered: int
    verdicts: list[Verdict]  # all of them once it is finished, and until then only the latest
    shares_right: list[float]  # of those in the server who have answered each; empty in DMs
    streak: int
    earned: int
    is_shared: bool
    is_todays: bool
    with_picture: bool

    @property
    def score(self) -> int:
        return sum(not verdict.cost for verdict in self.verdicts)


@dataclass
class _Sitting:
    account: Account
    day: int
    paper: _Paper
    attempt: _Attempt
    syllabus: Syllabus

    @property
    def is_finished(self) -> bool:
        return len(self.attempt.moves) == len(self.paper.questions)


def today(tx: Transaction) -> int:
    return int(tx.now // DAY)


def begin(tx: Transaction, syllabuses: Syllabuses, member: Member) -> Challenge:
    """Resume an attempt of any day, show today's result, or else start today's."""
    account, day = exclusions.admit(tx, member), today(tx)
    last = _load(tx, syllabuses, account)
    if last and (not last.is_finished or last.day >= day):
        return _shown(tx, last)
    if (erased_at := bank.erased_at(tx, member.id)) and erased_at // DAY == day:
        raise refusals.ChallengeCountsAsTaken((day + 1) * DAY)
    streak = last.attempt.streak_before + 1 if last and last.day == day - 1 else 0
    paper = _paper(tx, day) or _set_paper(tx, syllabuses, day)
    syllabus = questions.syllabus_for(syllabuses, paper.rules)
    return _save(tx, _Sitting(account, day, paper, _Attempt(streak), syllabus))


def answer(
    tx: Transaction, syllabuses: Syllabuses, member: Member, day: int, index: int, move: Move
) -> Challenge:
    """A repeated or outdated press answers nothing, and gets the attempt as it stands."""
    sitting = _require(tx, syllabuses, member)
    paper, attempt = sitting.paper, sitting.attempt
    is_open = (day, index) == (sitting.day, len(attempt.moves)) and not sitting.is_finished
    is_current = is_open and questions.is_an_answer(paper.questions[index], move, sitting.syllabus)
    if not is_current or is_double_tap(tx.now, attempt.answered_at):
        return _shown(tx, sitting)
    verdict = questions.judge(paper.questions[index], move, sitting.syllabus)
    attempt.moves.append(move)
    attempt.answered_at = tx.now
    paper.answered[index] += 1
    if not verdict.cost:
        paper.right[index] += 1
        attempt.earned += _pay(tx, sitting.account)
    cell = cell_of(verdict.posed.position)
    progress.note_move(tx, sitting.account.id, cell, move, verdict.advice)
    _save_paper(tx, day, paper)
    return _save(tx, sitting)


def set_shared(
    tx: Transaction, syllabuses: Syllabuses, member: Member, day: int, is_shared: bool
) -> Challenge:
    """Claim the one post of a result, or give the claim back if the post was refused."""
    sitting = _require(tx, syllabuses, member)
    if sitting.day != day or not sitting.is_finished:
        raise refusals.ChallengeIsGone
    if is_shared and sitting.attempt.is_shared:
        raise refusals.AlreadyShared
    sitting.attempt.is_shared = is_shared
    return _save(tx, sitting)


def _pay(tx: Transaction, account: Account) -> int:
    pay = 0 if tx.guild_id == NO_GUILD else tx.options.daily_chips * PAY_PERCENT // 100
    return pay and pay - bank.credit(tx, account, Kind.CHALLENGE, pay)


def _paper(tx: Transaction, day: int) -> _Paper | None:
    row = learning.challenges.get(tx.db, tx.guild_id, day)
    return msgspec.json.decode(row.state, type=_Paper) if row else None


def _set_paper(tx: Transaction, syllabuses: Syllabuses, day: int) -> _Paper:
    rules = tx.options.rules
    asked = papers.set_paper(questions.syllabus_for(syllabuses, rules), SystemRandom())
    paper = _Paper(rules, asked, [0] * len(asked), [0] * len(asked))
    _save_paper(tx, day, paper)
    return paper


def _save_paper(tx: Transaction, day: int, paper: _Paper) -> None:
    learning.challenges.put(tx.db, tx.guild_id, day, state=msgspec.json.encode(paper).decode())


def _load(tx: Transaction, syllabuses: Syllabuses, account: Account) -> _Sitting | None:
    """None if there is no attempt, or its questions are no longer kept."""
    row = learning.attempts.get(tx.db, account.id)
    if row is None or (paper := _paper(tx, row.day)) is None:
        return None
    attempt = msgspec.json.decode(row.state, type=_Attempt)
    syllabus = questions.syllabus_for(syllabuses, paper.rules)
    return _Sitting(account, row.day, paper, attempt, syllabus)


def _require(tx: Transaction, syllabuses: Syllabuses, member: Member) -> _Sitting:
    account = bank.find_account(tx, member.id)
    sitting = _load(tx, syllabuses, account) if account else None
    if sitting is None:
        raise refusals.ChallengeIsGone
    exclusions.admit(tx, member)
    return sitting


def _save(tx: Transaction, sitting: _Sitting) -> Challenge:
    shown = _shown(tx, sitting)
    learning.attempts.put(
        tx.db,
        sitting.account.id,
        guild_id=tx.guild_id,
        day=sitting.day,
        score=shown.score if sitting.is_finished else None,
        state=msgspec.json.encode(sitting.attempt).decode(),
    )
    return shown


def _shown(tx: Transaction, sitting: _Sitting) -> Challenge:
    paper, attempt, is_finished = sitting.paper, sitting.attempt, sitting.is_finished
    answers = list(zip(paper.questions, attempt.moves, strict=False))
    tallies = zip(paper.right, paper.answered, strict=True)
    return Challenge(
        day=sitting.day,
        posed=None if is_finished else questions.pose(paper.questions[len(answers)], paper.rules),
        answered=len(answers),
        verdicts=[
            questions.judge(question, move, sitting.syllabus)
            for question, move in (answers if is_finished else answers[-1:])
        ],
        shares_right=[right / answered for right, answered in tallies]
        if is_finished and tx.guild_id != NO_GUILD
        else [],
        streak=attempt.streak_before + is_finished,
        earned=attempt.earned,
        is_shared=attempt.is_shared,
        is_todays=sitting.day >= today(tx),
        with_picture=tx.options.pictures,
    )
