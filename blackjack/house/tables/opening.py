"""`/blackjack`: open a table, join one, or bring one back."""

from typing import NamedTuple

from msgspec.structs import replace

from blackjack.house.chips import bank, exclusions
from blackjack.house.chips.typed_bets import parse_bet
from blackjack.house.live.message import LiveMessage
from blackjack.house.live.refusals import MessageIsBlocked
from blackjack.house.live.requests import Command, Opened, note_command
from blackjack.house.tables import bets, join_and_leave, refusals, rounds, storage
from blackjack.house.tables.checks import refuse_double_tap
from blackjack.house.tables.modes.registry import MODE_FOR_A_BET, MODES
from blackjack.house.tables.phases import Phase
from blackjack.house.tables.snapshot import TableSnapshot, take_snapshot
from blackjack.house.tables.table import Table, TableMode
from blackjack.house.tables.timeouts import note_activity
from blackjack.house.transaction import Transaction
from blackjack.store.queries import tables
from blackjack.store.schema import BANK
from blackjack.values.shards import NO_GUILD

MAX_TABLES_IN_CHANNEL = 200


class Choices(NamedTuple):
    """The options of `/blackjack`, as typed."""

    mode: str | None = None
    bet: str | None = None
    private: bool | None = None


def open_table(tx: Transaction, command: Command, choices: Choices) -> Opened:
    member, table = command.member, seat_member(tx, command, choices)
    if table.has_live_hand(member.id):
        wanted_more = choices.bet is not None or choices.mode not in (None, table.mode.name)
        wanted_more |= choices.private not in (None, table.message.is_private)
        return Opened(post(tx, table, command), other_came_first=wanted_more)
    (seat,) = (seat for seat in table.seats if seat.member_id == member.id)
    seat.name = member.name
    note_activity(table)
    if _only_brings_back(table, choices):
        return Opened(post(tx, table, command))
    before = replace(take_snapshot(tx, table), phase=Phase.CLOSED)
    if choices.bet is not None:
        bet = parse_bet(choices.bet, table.wallet.balance(member), table.options, command.notation)
        bets.get_ready(tx, table, seat, bet)
    elif table.mode.deals_at_once:
        rounds.deal(tx, table)
    has_result_to_keep = 0 < before.round_number < table.round_number
    return Opened(post(tx, table, command), before if has_result_to_keep else None)


def play_for_chips(tx: Transaction, command: Command, is_private: bool) -> Opened:
    """Leave a solo game for the casino. The button comes up where Stay was."""
    table = join_and_leave.table_of(tx, command.channel_id, command.member.id)
    if table and (seat := table.seat_of(command.member.id)):
        refuse_double_tap(seat, tx.now)
    return open_table(tx, command, Choices(MODE_FOR_A_BET.name, private=is_private))


def go_private(tx: Transaction, command: Command, table_id: int) -> Opened:
    """Carry a member's game on in a private post, as AutoMod has blocked its public one."""
    table = storage.load(tx, table_id)
    if not (table and table.seat_of(command.member.id) and table.message.become_private()):
        raise MessageIsBlocked
    return Opened(post(tx, table, command))


def seat_member(tx: Transaction, command: Command, choices: Choices) -> Table:
    """Find or make the table that answers a command, and give its member a seat there."""
    member, mode = command.member, _mode(tx, choices)
    table = join_and_leave.table_of(tx, command.channel_id, member.id)
    if table and table.has_live_hand(member.id):
        return table
    exclusions.require_allowed(tx, member)
    if table and _only_brings_back(table, choices):
        return table
    is_private = command.must_be_private or _wants_privacy(tx, choices, mode)
    if table is None or not _is_as_asked(table, choices, mode, is_private):
        may_share = not (is_private or _is_lone(choices, mode))
        shared = _table_with_room(tx, command, mode) if may_share else None
        table = shared or _new_table(tx, command, mode, is_private)
    if table.seat_of(member.id) is None:
        join_and_leave.join(tx, table, member)
    return table


def post(tx: Transaction, table: Table, command: Command) -> TableSnapshot:
    """Save a table that the command is about to be answered with."""
    if table.mode.is_personal:
        table.message.locale = command.locale_of(table.message)
    note_command(table.message, command)
    storage.save(tx, table, answering=True)
    return take_snapshot(tx, table)


def _only_brings_back(table: Table, choices: Choices) -> bool:
    """Whether the command shows a table as it is, between rounds, and does not start a game."""
    is_shared = len(table.seats) > 1 or table.phase is Phase.LOBBY
    is_stored = table.message.version > 0
    return is_stored and choices == Choices() and (is_shared or not table.message.reachable)


def _mode(tx: Transaction, choices: Choices) -> TableMode:
    if choices.mode:
        mode = MODES[choices.mode]
    else:
        mode = MODES[tx.options.default_mode] if choices.bet is None else MODE_FOR_A_BET
    if choices.bet is not None and not mode.takes_bets:
        raise refusals.ModeTakesNoBets(mode.name)
    if mode.uses_server_chips and tx.guild_id == NO_GUILD:
        raise refusals.NoChipsInDMs
    return mode


def _is_lone(choices: Choices, mode: TableMode) -> bool:
    """Whether the member gets a table of their own, as for a bet without a mode."""
    return not mode.is_shared or (choices.bet is not None and choices.mode is None)


def _wants_privacy(tx: Transaction, choices: Choices, mode: TableMode) -> bool:
    if choices.private is None:
        return tx.options.private and _is_lone(choices, mode)
    return choices.private


def _is_as_asked(table: Table, choices: Choices, mode: TableMode, is_private: bool) -> bool:
    """Whether the table at which the member sits is what they have asked for."""
    is_as_private = table.message.is_private == is_private
    keeps_company = choices.private is None and len(table.members) > 1
    is_same_kind = table.mode is mode and (is_as_private or keeps_company)
    return is_same_kind and table.phase is not Phase.LAST_ROUND


def _table_with_room(tx: Transaction, command: Command, mode: TableMode) -> Table | None:
    account_id = bank.account_of(tx, command.member).id
    for table_id in tables.with_free_seats(tx.db, tx.guild_id, command.channel_id, mode.name):
        table = storage.load_if_readable(tx, table_id)
        if table and table.has_free_seat and account_id not in table.barred:
            return table
    return None


def _new_table(tx: Transaction, command: Command, mode: TableMode, is_private: bool) -> Table:
    shown = tables.count_shown_in_channel(tx.db, tx.guild_id, command.channel_id, MODES)
    if shown >= MAX_TABLES_IN_CHANNEL:
        raise refusals.ChannelFull(MAX_TABLES_IN_CHANNEL)
    message = LiveMessage(command.channel_id, mode.name, is_private=is_private)
    return Table(message, mode, mode.wallet(tx, BANK), tx.options)
