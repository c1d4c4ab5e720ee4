"""Accounts, and the ways in which chips enter and leave them."""

from collections.abc import Collection
from typing import Any

from blackjack.engine.round import Mode
from blackjack.house.chips import activity, digests
from blackjack.house.options import MAX_BALANCE
from blackjack.house.transaction import Member, Transaction
from blackjack.store.database import lock
from blackjack.store.queries import accounts, moderation, scores, stats, tables
from blackjack.store.queries.accounts import Kind
from blackjack.values.account import Account
from blackjack.values.shards import NO_GUILD

HOUR = 3_600
DAY = 24 * HOUR
TOMBSTONE_DAYS = 7


def find_account(tx: Transaction, member_id: int) -> Account | None:
    if member_id not in tx.accounts and (found := accounts.find(tx.db, tx.guild_id, member_id)):
        if not found.is_open:
            return None
        if tx.guild.reset_to is not None and found.resets < tx.guild.resets:
            apply_reset(tx, [found.id])
            (found,) = accounts.by_ids(tx.db, [found.id])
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


def identity_of(tx: Transaction, member: Member) -> Account:
    """The row that names a member in a log or an event. This opens no account."""
    known = tx.accounts.get(member.id) or accounts.find(tx.db, tx.guild_id, member.id)
    if known is None:
        (row,) = new_rows(tx, [member.id])
        row.update(name=member.name, is_open=False)
        return accounts.add(tx.db, **row)
    if not known.name:
        accounts.change(tx.db, known, name=member.name)
    return known


def new_rows(tx: Transaction, member_ids: Collection[int]) -> list[dict[str, Any]]:
    """The first values of these members' rows: no name or chips, but any ban or break."""
    lock_members(tx, *member_ids)
    keys = {each: (digests.ban(tx, each), digests.own_break(tx, each)) for each in member_ids}
    found = moderation.exclusions_among(tx.db, [key for pair in keys.values() for key in pair])
    common = {"guild_id": tx.guild_id, "name": "", "used_at": tx.now, "resets": tx.guild.resets}
    return [
        common | {"user_id": each, "is_banned": ban in found, "break_until": found.get(own_break)}
        for each, (ban, own_break) in keys.items()
    ]


def credit(
    tx: Transaction,
    account: Account,
    kind: Kind,
    amount: int,
    round_id: int | None = None,
    **other_values: object,
) -> int:
    """Add chips, up to the largest balance. Return what the cap took."""
    capped = max(0, account.balance + amount - MAX_BALANCE)
    entries = [(kind, amount), (Kind.CAP, -capped)] if capped else [(kind, amount)]
    peak = max(account.peak, account.balance + amount - capped)
    accounts.post(tx.db, account, entries, tx.now, round_id, peak=peak, **other_values)
    activity.note_chips(tx, kind, amount - capped)
    if account.user_id and kind not in (Kind.PAYOUT, Kind.START):  # their buttons may change
        tx.news.changed_games.update(tables.redraw_where_seated(tx.db, account, tx.now))
    return capped


def apply_reset(tx: Transaction, account_ids: Collection[int]) -> None:
    """Put these accounts on the starting chips of the reset that is under way."""
    accounts.reset(tx.db, account_ids, tx.guild.resets, tx.guild.reset_to, tx.now)
    stats.clear_winnings(tx.db, account_ids, Mode.CASINO)
    scores.clear_net(tx.db, account_ids, tx.now)


def note_use(tx: Transaction, member: Member) -> None:
    """Note a member's use of the bot, which keeps them on the leaderboards under their name."""
    if find_account(tx, member.id):
        account = account_of(tx, member)
        if account.used_at // DAY < tx.now // DAY or account.is_ranked == account.is_banned:
            accounts.change(tx.db, account, used_at=tx.now, is_ranked=not account.is_banned)


def erased_at(tx: Transaction, member_id: int) -> float | None:
    """When the member had their data deleted, if that was lately."""
    at = accounts.tombstone_time(tx.db, digests.tombstone(tx, member_id))
    return at if at is not None and tx.now < at + TOMBSTONE_DAYS * DAY else None


def lock_members(tx: Transaction, *member_ids: int) -> None:
    """Lock members, so that a break cannot miss an account that is being opened."""
    lock(tx.db, *(-each for each in member_ids))  # servers' keys are positive


def _open_account(tx: Transaction, member: Member) -> Account:
    starting_chips, account = tx.options.starting_chips, identity_of(tx, member)
    opened = {"is_open": True, "is_ranked": not account.is_banned, "resets": tx.guild.resets}
    accounts.change(tx.db, account, name=member.name or account.name, used_at=tx.now, **opened)
    if tx.guild_id == NO_GUILD:
        return account
    if (erased := erased_at(tx, member.id)) is not None:
        # Deleting one's data must not be a way to get any free chips again.
        accounts.change(tx.db, account, daily_at=erased, rescue_at=erased)
    else:
        credit(tx, account, Kind.START, starting_chips)
    return account
