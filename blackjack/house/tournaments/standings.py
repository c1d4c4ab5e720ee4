"""Who is ahead in a stage, and who has won."""

from math import inf

from blackjack.house.tournaments.wallet import MIN_BET, can_bet
from blackjack.house.transaction import Transaction
from blackjack.store.queries import stacks
from blackjack.values.stack import Stack

EXTRA_ROUNDS = 3  # of a final that is tied


def forfeit(stack: Stack, rounds: int) -> int:
    """The cost of an entrant's unplayed rounds of the qualifier, if it is yet to be taken."""
    return 0 if stack.forfeited else min(stack.chips, max(rounds - stack.rounds, 0) * MIN_BET)


def standings(tx: Transaction, wallet: str, rounds_owed: int = 0) -> list[Stack]:
    """The entrants who are still in, by chips. Ties go to accuracy, then to who finished first.

    With `rounds_owed`, the chips are as they would be if the qualifier ended now.
    """

    def place(stack: Stack) -> tuple[float, ...]:
        accuracy = stack.best_decisions / stack.decisions if stack.decisions else 0
        return -stack.chips, -accuracy, stack.finished_at or inf, stack.entered_at

    entrants = stacks.still_in(tx.db, wallet)
    for stack in entrants:
        stack.chips -= forfeit(stack, rounds_owed)
    return sorted(entrants, key=place)


def leaders(finalists: list[Stack]) -> list[Stack]:
    """The finalists with the most chips. `finalists` are in order."""
    return [stack for stack in finalists if stack.chips == finalists[0].chips]


def winners(finalists: list[Stack], rounds: int) -> list[Stack]:
    """The winners of a final of so many rounds: none while it has more to play."""
    played = max((stack.rounds for stack in finalists), default=0)
    is_tied = len(leaders(finalists)) > 1
    has_run_its_course = played >= rounds + (EXTRA_ROUNDS if is_tied else 0)
    has_no_rivals = sum(can_bet(stack.chips) for stack in finalists) < 2
    return leaders(finalists) if has_run_its_course or has_no_rivals else []
