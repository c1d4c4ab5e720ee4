"""Seeing and changing a member's chips, and bans."""

from blackjack.house import admin_log
from blackjack.house.admin_log import AdminAction
from blackjack.house.chips import bank, digests
from blackjack.house.chips.refusals import AmountOutOfRange, TakingTooMuch
from blackjack.house.games import withdraw
from blackjack.house.options import MAX_BALANCE
from blackjack.house.refusal import AlreadyBanned, NotBanned
from blackjack.house.tables import join_and_leave, storage
from blackjack.house.tables.events import EventKind
from blackjack.house.transaction import Member, Transaction
from blackjack.store.queries import accounts, moderation, tables
from blackjack.store.queries.accounts import Kind
from blackjack.values.account import Account


def adjust_chips(
    tx: Transaction, admin: Member, member: Member, amount: int
) -> tuple[Account, int]:
    """Grant chips, or take them if `amount` is negative. Return what the cap took."""
    if not 0 < abs(amount) <= MAX_BALANCE:
        raise AmountOutOfRange(MAX_BALANCE)
    account = bank.account_of(tx, member)
    if account.balance + amount < 0:
        raise TakingTooMuch(account.balance)
    admin_log.note(
        tx,
        admin,
        AdminAction.GRANT if amount > 0 else AdminAction.TAKE,
        account,
        amount=abs(amount),
    )
    return account, bank.credit(tx, account, Kind.ADMIN, amount)


def look_up(tx: Transaction, member_id: int) -> Account | None:
    return bank.find_account(tx, member_id)


def set_balance(tx: Transaction, admin: Member, member: Member, balance: int) -> Account:
    """Set the chips that a member can bet. Any that they have in play are left there."""
    if not 0 <= balance <= MAX_BALANCE:
        raise AmountOutOfRange(MAX_BALANCE)
    account = bank.account_of(tx, member)
    admin_log.note(
        tx, admin, AdminAction.SET_BALANCE, account, amount=balance, before=account.balance
    )
    bank.credit(tx, account, Kind.ADMIN, balance - account.balance)
    return account


def ban(tx: Transaction, admin: Member, member: Member) -> None:
    """Ban a member, and free each of their seats after the hand that they are playing there."""
    account = bank.identity_of(tx, member)
    if account.is_banned:
        raise AlreadyBanned
    moderation.exclusions.put(tx.db, digests.ban(tx, member.id), guild_id=tx.guild_id)
    accounts.change(tx.db, account, is_banned=True, is_ranked=False)
    admin_log.note(tx, admin, AdminAction.BAN, account)
    for channel_id in tables.channels_seated_in(tx.db, tx.guild_id, member.id):
        if table := join_and_leave.table_of(tx, channel_id, member.id):
            table.announce(tx, EventKind.REMOVED, member, by=admin)
            join_and_leave.leave_after_the_hand(tx, table, member.id)
            storage.save(tx, table)
    withdraw(tx, member.id)


def unban(tx: Transaction, admin: Member, member: Member) -> None:
    account = bank.identity_of(tx, member)
    if not account.is_banned:
        raise NotBanned
    moderation.lift(tx.db, digests.ban(tx, member.id))
    accounts.change(tx.db, account, is_banned=False, is_ranked=account.is_open)
    admin_log.note(tx, admin, AdminAction.UNBAN, account)
