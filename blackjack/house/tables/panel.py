"""The panel behind More, its hashes, and the form behind Change bet."""

from typing import NamedTuple

from blackjack.house.chips import exclusions
from blackjack.house.live.requests import Press
from blackjack.house.options import Options
from blackjack.house.tables import join_and_leave
from blackjack.house.tables.actions import SetBet
from blackjack.house.tables.advice import advising
from blackjack.house.tables.checks import open_table, refuse_if_from_the_future
from blackjack.house.tables.next_shuffle import commit_to_next_seed
from blackjack.house.tables.snapshot import RoundSnapshot, TableSnapshot, take_snapshot
from blackjack.house.transaction import Transaction


class Panel(NamedTuple):
    """What is behind More, for one member."""

    table: TableSnapshot
    member_id: int
    may_host: bool
    has_a_hand: bool


class Hashes(NamedTuple):
    """What lets a member check a table's shuffles."""

    round: RoundSnapshot | None
    next_commitment: str | None  # between rounds


class BetForm(NamedTuple):
    round_number: int
    bet: int
    balance: int
    options: Options


def open_panel(tx: Transaction, press: Press) -> Panel:
    with advising(tx, press):
        table, member = open_table(tx, press), press.member
    may_host = member.id == table.host_id or member.is_moderator
    return Panel(take_snapshot(tx, table), member.id, may_host, table.has_live_hand(member.id))


def show_hashes(tx: Transaction, press: Press) -> Hashes:
    with advising(tx, press):
        table = open_table(tx, press)
    upcoming = commit_to_next_seed(tx, table) if table.phase.can_deal else None
    return Hashes(take_snapshot(tx, table).round, upcoming)


def open_bet_form(tx: Transaction, press: Press) -> BetForm:
    """Fill in the form, for a member who has a seat or could take one."""
    with advising(tx, press):
        table = open_table(tx, press)
        refuse_if_from_the_future(table, press, SetBet())
        if (seat := table.seat_of(press.member.id)) is None:
            join_and_leave.require_welcome(tx, table, press.member)
    exclusions.require_allowed(tx, press.member, to_chips=True)
    bet, balance = seat.bet if seat else table.options.min_bet, table.wallet.balance(press.member)
    return BetForm(press.round_number, bet, balance, table.options)
