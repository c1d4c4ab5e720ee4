"""Filling and freeing the seats of one table, and who is its host."""

from itertools import count, islice

from blackjack.engine.round import MAX_SEATS
from blackjack.house.tables.events import EventKind
from blackjack.house.tables.phases import Phase
from blackjack.house.tables.players import Seat
from blackjack.house.tables.table import Table
from blackjack.house.transaction import Member, Transaction

MISSES_ALLOWED = 2  # turns left to run out, or deals let pass, before a seat is freed


def require_free_seat(table: Table) -> None:
    if refusal := table.why_no_seat():
        raise refusal


def add_member(tx: Transaction, table: Table, member: Member) -> Seat:
    """Seat a member, for whom there is a free seat. A bot gives way if need be."""
    if not table.has_room_for_a_bot:
        bot = next(seat for seat in reversed(table.seats) if seat.is_bot)
        table.seats.remove(bot)
        table.announce(tx, EventKind.BOT_GAVE_WAY, bot.member, by=member)
    seat = Seat(member.id, member.name, bet=table.options.min_bet)
    table.seats.append(seat)
    table.host_id = table.host_id or member.id
    return seat


def add_bot(table: Table) -> None:
    table.seats.append(bots_for_empty_seats(table)[0])


def bots_for_empty_seats(table: Table) -> list[Seat]:
    """A new bot for each empty seat. They are not seated."""
    unused = (Seat(-n) for n in count(1) if table.seat_of(-n) is None)
    return list(islice(unused, MAX_SEATS - len(table.seats)))


def free_seat(tx: Transaction, table: Table, seat: Seat) -> None:
    """Free a seat, and leave any hand that it has in play to the idle move."""
    if (played := table.live_round) and (place := played.place_of(seat.member_id)) is not None:
        played.lineup[place].automatic = True
    table.seats.remove(seat)
    if seat.member_id == table.host_id:
        table.host_id = 0
        if table.members and table.phase is not Phase.CLOSED:
            _make_host(tx, table, table.members[0])


def pass_host_role(tx: Transaction, table: Table) -> None:
    members = table.members
    place = [seat.member_id for seat in members].index(table.host_id)
    if len(members) > 1:
        _make_host(tx, table, members[(place + 1) % len(members)])


def _make_host(tx: Transaction, table: Table, seat: Seat) -> None:
    table.host_id = seat.member_id
    table.announce(tx, EventKind.NEW_HOST, seat.member)
