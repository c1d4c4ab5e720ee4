"""Where a game's chips come from."""

from dataclasses import dataclass
from typing import Protocol

from blackjack.engine.chips import TENTHS
from blackjack.engine.round import Result
from blackjack.house.chips import bank, gifts
from blackjack.house.transaction import Member, Transaction
from blackjack.store.queries import accounts, stacks
from blackjack.store.queries.accounts import Kind
from blackjack.store.schema import BANK
from blackjack.values.stack import Stack

STARTING_STACK = 1_000 * TENTHS


class Wallet(Protocol):
    """Members' chips, in tenths, within one transaction."""

    @property
    def name(self) -> str:
        """Stored with each round, so that the audit knows whose books it is in."""

    def balance(self, member: Member) -> int: ...

    def next_refill_at(self, member: Member) -> float | None:
        """When `/daily` will next add to the member's chips here, if it ever will."""

    def stake(self, member: Member, amount: int, round_id: int) -> None: ...

    def pay(self, member: Member, result: Result, round_id: int) -> int:
        """Pay a seat's return, even if it is nothing. Returns what did not fit."""


@dataclass(frozen=True)
class ServerChips:
    """The accounts of the transaction's server."""

    tx: Transaction
    name: str = BANK

    def balance(self, member: Member) -> int:
        return bank.account_as_named(self.tx, member).balance

    def next_refill_at(self, member: Member) -> float | None:
        return gifts.next_gift_at(self.tx, bank.account_as_named(self.tx, member))

    def stake(self, member: Member, amount: int, round_id: int) -> None:
        account, entries = bank.account_as_named(self.tx, member), [(Kind.STAKE, -amount)]
        in_play = account.in_play + amount
        accounts.post(self.tx.db, account, entries, self.tx.now, round_id, in_play=in_play)

    def pay(self, member: Member, result: Result, round_id: int) -> int:
        account = bank.account_as_named(self.tx, member)
        return bank.credit(
            self.tx,
            account,
            Kind.PAYOUT,
            result.returned,
            round_id,
            in_play=account.in_play - result.staked,
            net=account.net + result.returned - result.staked,
        )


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

    def next_refill_at(self, member: Member) -> float | None:
        return None

    def stake(self, member: Member, amount: int, round_id: int) -> None:
        stack = self.stack_of(member)
        stacks.change(self.tx.db, stack, in_play=stack.in_play + amount)

    def pay(self, member: Member, result: Result, round_id: int) -> int:
        stack = self.stack_of(member)
        chips = stack.chips + result.returned - result.staked
        stacks.change(self.tx.db, stack, chips=chips, in_play=0, rounds=stack.rounds + 1)
        return 0
