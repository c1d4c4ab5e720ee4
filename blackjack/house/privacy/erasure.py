"""`/mydata delete`: taking a member out of every server."""

from blackjack.house.chips import digests
from blackjack.house.games import withdraw
from blackjack.house.privacy.personal_data import ACCOUNT, HOLDINGS, KEPT
from blackjack.house.refusal import DeletionMidRound
from blackjack.house.tables import join_and_leave, storage, voiding
from blackjack.house.tables.events import EventKind
from blackjack.house.tables.modes.registry import MODES
from blackjack.house.tables.phases import Phase
from blackjack.house.tables.players import ERASED_ID
from blackjack.house.transaction import Transaction
from blackjack.store.database import lock
from blackjack.store.queries import accounts, personal, rewards, rounds, tables
from blackjack.store.queries.accounts import Kind
from blackjack.values.account import Account
from blackjack.values.shards import NO_GUILD


def erase(tx: Transaction, member_id: int) -> int:
    """Delete the member from every server. Return how many held their data."""
    lock(tx.db, *(account.guild_id for account in accounts.of_user(tx.db, member_id)))
    found = accounts.of_user(tx.db, member_id)  # again, now that nothing else can change them
    for account in found:
        _erase_account(tx.in_guild(account.guild_id), account, member_id)
    return len(found)


def _erase_account(tx: Transaction, account: Account, member_id: int) -> None:
    for table_id in tables.naming_member(tx.db, tx.guild_id, member_id, account.id):
        _erase_from_table(tx, table_id, member_id)
    tx.news.changed_games.update(tables.redraw_where_announced(tx.db, account, tx.now))
    withdraw(tx, member_id)
    rewards.end_purchases_of(tx.db, account.id)
    account = tx.accounts.get(member_id, account)  # a refund may have changed it
    if account.balance:
        accounts.post(tx.db, account, [(Kind.ERASED, -account.balance)], tx.now)
    if tx.guild_id != NO_GUILD and account.is_open:
        accounts.put_tombstone(tx.db, digests.tombstone(tx, member_id), tx.now)
    personal_modes = [name for name, mode in MODES.items() if mode.is_personal]
    rounds.forget_plays(tx.db, account.id, personal_modes)
    for holding in HOLDINGS:
        if holding.is_deleted:
            personal.delete_rows(tx.db, holding.table, holding.links, account.id)
    blanks = {name: column.blank for name, column in ACCOUNT.items() if column.blank is not KEPT}
    accounts.change(tx.db, account, **blanks)


def _erase_from_table(tx: Transaction, table_id: int, member_id: int) -> None:
    table = storage.load_if_readable(tx, table_id)
    if table is None:
        voiding.void_game(tx, table_id)  # it cannot be searched for the member's name
        return
    for player in table.round.lineup if table.round else ():
        if player.member_id == member_id:
            if table.phase.in_play:
                raise DeletionMidRound(table.message.channel_id, table.mode.is_found_by_command)
            player.member_id, player.name, player.balance = ERASED_ID, "", None
    if table.mode.is_personal:
        table.round = None
    if table.is_shared and table.phase is not Phase.CLOSED and (seat := table.seat_of(member_id)):
        table.announce(tx, EventKind.LEFT, seat.member)
    join_and_leave.leave(tx, table, member_id)
    storage.save(tx, table)
