"""Loading and saving tables."""

import msgspec

from blackjack.house.live import storage as live
from blackjack.house.options import Options
from blackjack.house.tables import timeouts
from blackjack.house.tables.dealt_round import DealtRound
from blackjack.house.tables.events import Event
from blackjack.house.tables.modes.registry import mode_named
from blackjack.house.tables.phases import Change, Phase
from blackjack.house.tables.players import Player, Seat
from blackjack.house.tables.table import Table
from blackjack.house.tables.tidying import tidy
from blackjack.house.transaction import Transaction
from blackjack.store.queries import games, rounds, tables
from blackjack.store.queries.games import Status
from blackjack.store.schema import AnyRow


class _Stored(msgspec.Struct):
    """The `state` column: the parts of a table that no query looks at."""

    phase: Phase
    wallet: str
    options: Options
    seats: list[Seat]
    host_id: int
    locked: bool
    barred: list[int]
    events: list[Event]
    next_seed: str
    round_number: int
    lineup: list[Player]
    simulated: bool


_decode = msgspec.json.Decoder(_Stored).decode


def load(tx: Transaction, table_id: int) -> Table | None:
    """The table, or None if there is none. Raises `UnreadableGameError`."""
    row = games.get(tx.db, tx.guild_id, table_id)
    return from_row(tx, row) if row and row.state else None


def load_if_readable(tx: Transaction, table_id: int | None) -> Table | None:
    return live.if_readable(load, tx, table_id)


def from_row(tx: Transaction, row: AnyRow) -> Table:
    """Build a table from its row of `games`, joined with its round's record."""
    with live.decoding(row.id):
        stored, mode, played = _decode(row.state), mode_named(row.mode), None
        if row.round_id:
            record = rounds.decode(row.record)
            played = DealtRound(
                row.round_id, record, record.replay(), stored.lineup, stored.simulated
            )
    table = Table(
        message=live.from_row(tx, row),
        mode=mode,
        wallet=mode.wallet(tx, stored.wallet),
        options=stored.options,
        phase=stored.phase,
        seats=stored.seats,
        host_id=stored.host_id,
        locked=stored.locked,
        barred=stored.barred,
        events=stored.events,
        next_seed=stored.next_seed,
        round_number=stored.round_number,
        round=played,
    )
    if row.status == Status.SET_ASIDE:  # its members were freed, so all it does now is finish
        table.seats = []
        table.advance(Change.CLOSE)
    table.stored_seats = _members_to_list(table)
    table.options = mode.options(tx, table)
    return table


def save(tx: Transaction, table: Table, *, answering: bool = False, visible: bool = True) -> None:
    """Store a change. Unless the caller is `answering` with it, the timer shows it at once."""
    message = table.message
    message.has_one_player = len(table.members) == 1
    if visible:
        tidy(tx, table)
        if table.phase is Phase.CLOSED:
            message.close(tx.now)
        else:
            message.wait_for(timeouts.allowance(table), tx.now)
    live.save(
        tx,
        message,
        answering=answering,
        visible=visible,
        state=msgspec.json.encode(_stored(table)).decode(),
        round_id=table.round and table.round.id,
        has_free_seat=table.has_free_seat,
    )
    before, table.stored_seats = table.stored_seats, _members_to_list(table)
    tables.unseat(tx.db, table.id, before - table.stored_seats)
    tables.seat(tx.db, tx.guild_id, message.channel_id, table.id, table.stored_seats - before)


def _members_to_list(table: Table) -> frozenset[int]:
    """The members whom `/blackjack` is to find at this table."""
    is_listed = table.mode.is_found_by_command and table.phase is not Phase.CLOSED
    return frozenset(seat.member_id for seat in table.members if is_listed)


def _stored(table: Table) -> _Stored:
    return _Stored(
        phase=table.phase,
        wallet=table.wallet.name,
        options=table.options,
        seats=table.seats,
        host_id=table.host_id,
        locked=table.locked,
        barred=table.barred,
        events=table.events,
        next_seed=table.next_seed,
        round_number=table.round_number,
        lineup=table.round.lineup if table.round else [],
        simulated=table.round is not None and table.round.simulated,
    )
