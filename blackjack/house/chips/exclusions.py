"""Who may not play: a member who is banned from a server, or has asked for a break from chips."""

from blackjack.house.chips import bank, digests
from blackjack.house.chips.refusals import Banned, OnABreak
from blackjack.house.transaction import Member, Transaction
from blackjack.store.queries import moderation
from blackjack.values.account import Account


def require_allowed(tx: Transaction, member: Member, *, to_chips: bool = False) -> Account:
    """Return the member's account, or refuse if they are banned, or on a break from chips."""
    account = bank.account_of(tx, member)
    if account.is_banned:
        raise Banned
    if not account.is_ranked:  # such as one that was imported
        bank.note_use(tx, member)
    if to_chips and account.break_until and is_on_a_break(tx, account):
        raise OnABreak(account.break_until)
    return account


def require_unbanned(tx: Transaction, member: Member) -> int:
    """Refuse a banned member. Return the id of the row that names them; this opens no account."""
    named = bank.identity_of(tx, member)
    if named.is_banned:
        raise Banned
    return named.id


def is_on_a_break(tx: Transaction, account: Account) -> bool:
    return tx.discord_time < (account.break_until or 0)


def break_until(tx: Transaction, member_id: int) -> float | None:
    found = moderation.exclusions.get(tx.db, digests.own_break(tx, member_id))
    return found.until if found and tx.discord_time < found.until else None
