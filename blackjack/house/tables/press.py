"""Taking a press of a table's button."""

from blackjack.house.live.requests import Press, note_press
from blackjack.house.tables import storage
from blackjack.house.tables.actions import Action
from blackjack.house.tables.advice import advising
from blackjack.house.tables.buttons import carry_out
from blackjack.house.tables.checks import (
    OutdatedPress,
    pressed_table,
    refuse_double_tap,
    refuse_if_from_the_future,
)
from blackjack.house.tables.snapshot import TableSnapshot, take_snapshot
from blackjack.house.tables.timeouts import note_activity
from blackjack.house.transaction import Transaction


def take_press(tx: Transaction, action: Action, press: Press) -> TableSnapshot:
    """Carry the action out, or raise a `Refusal`. An outdated press changes nothing."""
    table = pressed_table(tx, press)
    refuse_if_from_the_future(table, press, action)
    needs_redraw, seat = note_press(table.message, press), table.seat_of(press.member.id)
    try:
        with advising(tx, press):
            carry_out(tx, table, press, action)
    except OutdatedPress:
        if seat:  # this answer, too, may put another button under a second tap
            seat.pressed_at = press.at
        storage.save(tx, table, answering=True, visible=needs_redraw)
        return take_snapshot(tx, table)
    if seat:  # last, so that a mere repeat is answered with the table
        refuse_double_tap(seat, press.at)
    if seat := table.seat_of(press.member.id):
        seat.name, seat.pressed_at, seat.missed_turns = press.member.name, press.at, 0
    note_activity(table)
    storage.save(tx, table, answering=True)
    return take_snapshot(tx, table)
