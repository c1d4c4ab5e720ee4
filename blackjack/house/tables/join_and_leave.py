"""Members joining and leaving tables. A member sits at one table in a channel."""

from blackjack.house.chips import exclusions
from blackjack.house.tables import rounds, seats, storage
from blackjack.house.tables.events import EventKind
from blackjack.house.tables.phases import Change
from blackjack.house.tables.players import Seat
from blackjack.house.tables.refusals import CannotJoin, HandInPlayElsewhere
from blackjack.house.tables.table import Table
from blackjack.house.transaction import Member, Transaction
from blackjack.store.queries import tables


def table_of(tx: Transaction, channel_id: int, member_id: int) -> Table | None:
    """The table at which the member sits in this channel, if any."""
    return storage.load_if_readable(tx, tables.seated_at(tx.db, tx.guild_id, channel_id, member_id))


def require_welcome(tx: Transaction, table: Table, member: Member) -> None:
    """Refuse a member who may not sit down at this table."""
    # This also gives every stored name an account, by which it can be erased.
    if exclusions.require_allowed(tx, member, to_chips=table.mode.takes_bets).id in table.barred:
        raise CannotJoin("removed")
    seats.require_free_seat(table)


def join(tx: Transaction, table: Table, member: Member) -> Seat:
    """Seat a member, moving them from any other table in the channel."""
    require_welcome(tx, table, member)
    seat = seats.add_member(tx, table, member)
    if other := table_of(tx, table.message.channel_id, member.id):
        if other.has_live_hand(member.id):
            raise HandInPlayElsewhere
        if other.is_shared:
            other.announce(tx, EventKind.MOVED_AWAY, member)
            table.announce(tx, EventKind.MOVED_HERE, member)
        leave(tx, other, member.id)
        storage.save(tx, other)
    return seat


def leave(tx: Transaction, table: Table, member_id: int) -> None:
    """Free the member's seat, if they have one, and go on with a round that waited for it."""
    seat = table.seat_of(member_id)
    if seat is None:
        return
    seats.free_seat(tx, table, seat)
    if played := table.live_round:
        rounds.play_on(tx, table, played)
    elif not table.members:
        table.advance(Change.CLOSE)


def leave_after_the_hand(tx: Transaction, table: Table, member_id: int) -> None:
    """Free the member's seat, but let them finish a hand that is in play."""
    seat = table.seat_of(member_id)
    if seat and table.has_live_hand(member_id):
        seat.removed, seat.ready = True, False
    else:
        leave(tx, table, member_id)
