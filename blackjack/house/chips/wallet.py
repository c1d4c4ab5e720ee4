"""Where a game's chips come from."""

from dataclasses import dataclass
from typing import ClassVar, Protocol

from blackjack.engine.round import Result
from blackjack.house.chips import bank, gifts
from blackjack.house.transaction import Member, Transaction
from blackjack.store import accounts
from blackjack.store.accounts import Kind
from blackjack.store.schema import BANK


class Wallet(Protocol):
    """Members' chips, in tenths, within one transaction."""

    name: ClassVar[str]  # stored with each round, so that the audit knows whose books it is in

    def balance(self, member: Member) -> int: ...

    def next_refill_at(self, member: Member) -> float | None:
        """When `/daily` will next add to the member's chips here, if it ever will."""

    def stake(self, member: Member, amount: int, round_id: int) -> None: ...

    def pay(self, member: Member, result: Result, round_id: int) -> int:
        """Pay a seat's return, even if it is nothing. Returns what did not fit."""


@dataclass(frozen=True)
class ServerChips:
    """The accounts of the transaction's server."""

    name: ClassVar[str] = BANK
    tx: Transaction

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
