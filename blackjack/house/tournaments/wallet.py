"""Tournament chips."""

from dataclasses import dataclass

from blackjack.engine.chips import TENTHS
from blackjack.engine.round import Result
from blackjack.house.chips import bank
from blackjack.house.chips.refusals import BelowMinimum
from blackjack.house.refusal import Refusal
from blackjack.house.tournaments.refusals import OutOfChips
from blackjack.house.transaction import Member, Transaction
from blackjack.store.queries import stacks
from blackjack.values.stack import Stack

STARTING_STACK = 1_000 * TENTHS
MIN_BET, MAX_BET = 10 * TENTHS, 500 * TENTHS


def can_bet(chips: int, bet: int = MIN_BET) -> bool:
    """Whether an entrant with these chips can afford this bet, or by default any."""
    return chips >= bet


@dataclass(frozen=True)
class TournamentChips:
    """The stacks of one stage of a tournament. They never touch a balance."""

    tx: Transaction
    name: str

    def stack_of(self, member: Member) -> Stack:
        stack = stacks.get(self.tx.db, self.name, bank.account_as_named(self.tx, member).id)
        if stack is None:
            raise LookupError(f"{self.name} has no such stack")
        return stack

    def balance(self, member: Member) -> int:
        stack = self.stack_of(member)
        return stack.chips - stack.in_play

    def refusal_when_broke(self, member: Member, problem: BelowMinimum) -> Refusal:
        return OutOfChips(problem)

    def stake(self, member: Member, amount: int, round_id: int) -> None:
        stack = self.stack_of(member)
        stacks.change(self.tx.db, stack, in_play=stack.in_play + amount)

    def pay(self, member: Member, result: Result, round_id: int) -> int:
        stack = self.stack_of(member)
        chips = stack.chips + result.returned - result.staked
        one_more = {"rounds": stack.rounds + 1, "chips_before": stack.chips}
        stacks.change(self.tx.db, stack, chips=chips, in_play=0, **one_more)
        return 0
