"""Who may not play: a member who is banned from a server, or has asked for a break from chips."""

from blackjack.house.chips import bank, digests
from blackjack.house.chips.bank import DAY
from blackjack.house.chips.refusals import Banned, OnABreak
from blackjack.house.refusal import UnknownButton
from blackjack.house.transaction import Member, Transaction
from blackjack.store import accounts, moderation
from blackjack.store.accounts import Account
from blackjack.store.guilds import NO_GUILD

MAX_BREAK_DAYS = 365


def admit(tx: Transaction, member: Member, *, to_chips: bool = False) -> Account:
    """The member's account, unless they are shut out."""
    account = bank.account_of(tx, member)
    if account.is_banned:
        raise Banned
    if to_chips and account.break_until and is_on_a_break(tx, account):
        raise OnABreak(account.break_until)
    return account


def is_on_a_break(tx: Transaction, account: Account) -> bool:
    return tx.now < (account.break_until or 0)


def break_until(tx: Transaction, member_id: int) -> float | None:
    found = moderation.exclusions.get(tx.db, digests.own_break(tx, member_id))
    return found.until if found and tx.now < found.until else None


def take_a_break(tx: Transaction, member_id: int, days: int) -> float:
    """In every server. A break can only grow longer. Returns when it ends."""
    if not 1 <= days <= MAX_BREAK_DAYS:
        raise UnknownButton
    until = max(tx.now + days * DAY, break_until(tx, member_id) or 0)
    digest = digests.own_break(tx, member_id)
    moderation.exclusions.put(tx.db, digest, guild_id=NO_GUILD, until=until)
    accounts.start_break(tx.db, member_id, until)
    return until
