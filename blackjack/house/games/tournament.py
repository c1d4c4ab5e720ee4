"""A tournament, as its games know it.

Its public message is a game without seats, the *board*, so it gets every game's clock and
delivery. The board's id is the tournament's. `house/tournaments/flow.py` moves it on:

    SIGN_UP --> QUALIFIER --> COUNTING --> FINAL --> OVER
       |                                     ^
       +------- with four or fewer ----------+

From any stage it can also be called off, which is OVER with another `Ending`.
"""

from enum import StrEnum
from math import inf
from typing import NamedTuple

from msgspec import Struct

from blackjack.engine.chips import TENTHS
from blackjack.house.transaction import Transaction
from blackjack.store.queries import games, stacks
from blackjack.values.stack import Stack

MIN_BET, MAX_BET = 10 * TENTHS, 500 * TENTHS
SECONDS_A_ROUND = 45  # of the qualifier
EXTRA_ROUNDS = 3  # of a final that is tied
SECONDS_BETWEEN_EDITS = 5


class Stage(StrEnum):
    """The values are stored, as are those of `Ending`: never change one."""

    SIGN_UP = "sign-up"
    QUALIFIER = "qualifier"
    COUNTING = "counting"  # the last hands end, and the coach grades them
    FINAL = "final"
    OVER = "over"

    @property
    def is_timed(self) -> bool:
        """Whether members have a time to act in, which runs only while they can."""
        return self in (Stage.SIGN_UP, Stage.QUALIFIER)


class Ending(StrEnum):
    WON = "won"
    CANCELLED = "cancelled"
    TOO_FEW = "too few"
    NOBODY_PLAYED = "nobody played"
    OUT_OF_REACH = "out of reach"


class Tournament(Struct, omit_defaults=True):
    """Stored with the board: add to it, with defaults. Each table has a copy from its opening."""

    id: int
    rounds: int
    sign_up_seconds: int
    prize: int = 0
    stage: Stage = Stage.SIGN_UP
    ending: Ending | None = None
    ends_at: float = 0.0  # in a table's copy: when the qualifier does, at the earliest
    steps: int = 0  # taken in this stage, by one that takes several

    @property
    def qualifier(self) -> str:
        """The name of that stage's wallet. Entrants are in it from the sign-up."""
        return f"qualifier {self.id}"

    @property
    def final(self) -> str:
        return f"final {self.id}"


class Contest(NamedTuple):
    """What a game's message shows of its tournament."""

    tournament: Tournament
    standings: list[Stack]  # best first; at a qualifier's table, only its player's
    winners: list[Stack]


def forfeit(stack: Stack, rounds: int) -> int:
    """What a qualifier's unplayed rounds cost, if that has not been taken yet."""
    return 0 if stack.forfeited else min(stack.chips, max(rounds - stack.rounds, 0) * MIN_BET)


def standings(tx: Transaction, wallet: str, rounds_owed: int = 0) -> list[Stack]:
    """Those who are still in, by chips. Ties go to accuracy, and then to who finished first.

    With `rounds_owed`, the chips are as they would be if the qualifier ended now.
    """

    def place(stack: Stack) -> tuple[float, ...]:
        accuracy = stack.best_decisions / stack.decisions if stack.decisions else 0
        return -stack.chips, -accuracy, stack.finished_at or inf, stack.entered_at

    field = stacks.still_in(tx.db, wallet)
    for stack in field:
        stack.chips -= forfeit(stack, rounds_owed)
    return sorted(field, key=place)


def leaders(finalists: list[Stack]) -> list[Stack]:
    """`finalists` are in order. In the final, only chips count."""
    return [stack for stack in finalists if stack.chips == finalists[0].chips]


def winners(tournament: Tournament, finalists: list[Stack]) -> list[Stack]:
    """Empty while the final has more to play, or has nobody left."""
    played = max((stack.rounds for stack in finalists), default=0)
    is_tied = len(leaders(finalists)) > 1
    has_run_its_course = played >= tournament.rounds + (EXTRA_ROUNDS if is_tied else 0)
    has_no_rivals = sum(stack.chips >= MIN_BET for stack in finalists) < 2
    return leaders(finalists) if has_run_its_course or has_no_rivals else []


def redraw_board(tx: Transaction, tournament_id: int) -> None:
    tx.changed_games.add(tournament_id)
    games.redraw_within(tx.db, tournament_id, tx.now, SECONDS_BETWEEN_EDITS)


def ring_board(tx: Transaction, tournament: Tournament) -> None:
    """Have the timer move the tournament on, as its stage is over."""
    tx.changed_games.add(tournament.id)
    games.ring(tx.db, tournament.id, tx.now)
