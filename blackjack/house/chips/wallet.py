"""Where a table's chips come from."""

from dataclasses import dataclass
from typing import Protocol

from blackjack.engine.round import Result
from blackjack.house.chips import bank, gifts
from blackjack.house.chips.refusals import BelowMinimum, BetRefused, Refill
from blackjack.house.refusal import Refusal
from blackjack.house.transaction import Member, Transaction
from blackjack.store.queries import accounts
from blackjack.store.queries.accounts import Kind
from blackjack.store.schema import BANK


class Wallet(Protocol):
    """Members' chips, in tenths, within one transaction."""

    @property
    def name(self) -> str:
        """The name that is stored with each round, to say whose books it is in."""

    def balance(self, member: Member) -> int: ...

    def refusal_when_broke(self, member: Member, problem: BelowMinimum) -> Refusal:
        """The refusal of a bet by a member who lacks the minimum. It says how to get more."""

    def stake(self, member: Member, amount: int, round_id: int) -> None: ...

    def pay(self, member: Member, result: Result, round_id: int) -> int:
        """Pay a seat's return, even if it is nothing. Return what did not fit."""


@dataclass(frozen=True)
class ServerChips:
    """The accounts of the transaction's server."""

    tx: Transaction
    name: str = BANK

    def balance(self, member: Member) -> int:
        return bank.account_as_named(self.tx, member).balance

    def refusal_when_broke(self, member: Member, problem: BelowMinimum) -> Refusal:
        at = gifts.next_gift_at(self.tx, bank.account_as_named(self.tx, member))
        if at is None:
            return BetRefused(problem)
        return BetRefused(problem, Refill.NOW if at <= self.tx.discord_time else Refill.LATER, at)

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
