"""The two calls with which a host's own code reads and moves a member's chips."""

from blackjack.engine.chips import format_chips
from blackjack.errors import NotEnoughChipsError
from blackjack.house.chips import bank, digests
from blackjack.house.options import MAX_BALANCE
from blackjack.house.transaction import Member, Transaction
from blackjack.store.queries import accounts
from blackjack.store.queries.accounts import Kind


def balance(tx: Transaction, member_id: int) -> int:
    """The chips that the member could bet now. This opens no account."""
    if account := bank.find_account(tx, member_id):
        return account.balance
    return tx.options.starting_chips if bank.erased_at(tx, member_id) is None else 0


def adjust(tx: Transaction, member_id: int, amount: int, key: str) -> int:
    """Give or take chips, once for each key in a server. Return the balance."""
    digest = digests.adjustment(tx, key)
    terms = digests.adjustment(tx, key, member_id, amount)
    if earlier := accounts.adjustments.get(tx.db, digest):
        if earlier.terms != terms:
            raise ValueError("that key was used for another member or amount")
        return balance(tx, member_id)
    before = balance(tx, member_id)
    if before + amount < 0:
        raise NotEnoughChipsError(f"the member has {format_chips(before)} chips")
    if before + amount > MAX_BALANCE:
        raise ValueError(f"a balance is at most {format_chips(MAX_BALANCE)} chips")
    account = bank.account_as_named(tx, Member(member_id, ""))
    if not account.name:  # so it stays off the leaderboards until they use the bot, and is kept
        accounts.change(tx.db, account, used_at=0, is_ranked=False)
    bank.credit(tx, account, Kind.HOST, amount)
    accounts.adjustments.put(tx.db, digest, guild_id=tx.guild_id, terms=terms)
    return account.balance
