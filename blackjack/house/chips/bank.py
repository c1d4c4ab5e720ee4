"""Accounts, and the ways in which chips enter and leave them."""

import hmac
from typing import NamedTuple

from blackjack.engine.chips import TENTHS
from blackjack.house.chips.refusals import NoGiftYet
from blackjack.house.options import MAX_BALANCE
from blackjack.house.transaction import Member, Transaction
from blackjack.store import accounts, games, key_values
from blackjack.store.accounts import Account, Kind
from blackjack.store.guilds import NO_GUILD

HOUR = 3_600
DAY = 24 * HOUR
RESCUE_CHIPS = 100 * TENTHS
STREAK_BONUS_PERCENT = 10
MAX_STREAK_BONUSES = 6
TOMBSTONE_DAYS = 7


class Gift(NamedTuple):
    kind: Kind
    amount: int
    capped: int
    account: Account
    next_at: float


def find_account(tx: Transaction, member_id: int) -> Account | None:
    if member_id not in tx.accounts and (found := accounts.find(tx.db, tx.guild_id, member_id)):
        tx.accounts[member_id] = found
    return tx.accounts.get(member_id)


def account_of(tx: Transaction, member: Member) -> Account:
    """The member's account in this server, opened on first use."""
    account = find_account(tx, member.id)
    if account is None:
        account = tx.accounts[member.id] = _open_account(tx, member)
    elif account.name != member.name:
        accounts.change(tx.db, account, name=member.name)
    return account


def account_as_named(tx: Transaction, member: Member) -> Account:
    """Like `account_of`, for a name from a stored game, which may be older than the account's."""
    return find_account(tx, member.id) or account_of(tx, member)


def credit(
    tx: Transaction,
    account: Account,
    kind: Kind,
    amount: int,
    round_id: int | None = None,
    **other_values: object,
) -> int:
    """Add chips, up to the largest balance. Returns what the cap took."""
    capped = max(0, account.balance + amount - MAX_BALANCE)
    entries = [(kind, amount), (Kind.CAP, -capped)] if capped else [(kind, amount)]
    peak = max(account.peak, account.balance + amount - capped)
    accounts.post(tx.db, account, entries, tx.now, round_id, peak=peak, **other_values)
    if (
        account.in_play and account.user_id and kind is not Kind.PAYOUT
    ):  # Double may have become affordable
        tx.changed_games.update(games.redraw_where_seated(tx.db, account, tx.now))
    return capped


def take_daily(tx: Transaction, member: Member) -> Gift:
    """The day's chips, or failing those a rescue for a member who is broke."""
    account = account_of(tx, member)
    today = tx.now // DAY
    tomorrow = (today + 1) * DAY
    last_day = -1 if account.daily_at is None else account.daily_at // DAY
    daily = tx.options.daily_chips
    if daily and last_day < today:
        streak = account.streak + 1 if last_day == today - 1 else 1
        percent = 100 + STREAK_BONUS_PERCENT * min(streak - 1, MAX_STREAK_BONUSES)
        amount = daily * percent // 100 // TENTHS * TENTHS
        capped = credit(tx, account, Kind.DAILY, amount, daily_at=tx.now, streak=streak)
        return Gift(Kind.DAILY, amount, capped, account, tomorrow)

    next_daily_at = tomorrow if daily else None
    if account.balance + account.in_play >= tx.options.min_bet:
        raise NoGiftYet(next_daily_at, None)
    if account.rescue_at is not None and tx.now < account.rescue_at + HOUR:
        raise NoGiftYet(next_daily_at, account.rescue_at + HOUR)
    credit(tx, account, Kind.RESCUE, RESCUE_CHIPS, rescue_at=tx.now)
    return Gift(Kind.RESCUE, RESCUE_CHIPS, 0, account, tx.now + HOUR)


def tombstone(tx: Transaction, member_id: int) -> str:
    """All that stays of a member who had their data deleted, and only for TOMBSTONE_DAYS."""
    key = key_values.get(tx.db, "tombstone key")
    assert key is not None
    return hmac.digest(key.encode(), f"{tx.guild_id}:{member_id}".encode(), "sha256").hex()


def _open_account(tx: Transaction, member: Member) -> Account:
    starting_chips = tx.options.starting_chips
    account = accounts.add(tx.db, tx.guild_id, member.id, member.name)
    if tx.guild_id == NO_GUILD:
        return account
    erased_at = accounts.tombstone_time(tx.db, tombstone(tx, member.id))
    if erased_at is not None and tx.now < erased_at + TOMBSTONE_DAYS * DAY:
        # Deleting one's data must not be a way to get any free chips again.
        accounts.change(tx.db, account, daily_at=erased_at, rescue_at=erased_at)
    else:
        credit(tx, account, Kind.START, starting_chips)
    return account
