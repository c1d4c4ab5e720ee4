"""What a member whose press was refused can do instead.

Each way in is tried with the code that would take it, and then undone. So no advice is given
that would be refused in turn.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from blackjack.house.live.requests import Command, Press
from blackjack.house.refusal import Refusal
from blackjack.house.tables import opening
from blackjack.house.tables.actions import Action, Join, PlayAgain, SetBet
from blackjack.house.tables.buttons import carry_out
from blackjack.house.tables.checks import OutdatedPress, pressed_table
from blackjack.house.tables.refusals import CannotPlay
from blackjack.house.tables.snapshot import TableSnapshot, take_snapshot
from blackjack.house.transaction import Transaction


class PressButton(NamedTuple):
    table: TableSnapshot
    action: Action


class UseCommand(NamedTuple):
    mode: str | None  # of `/blackjack`


class WaitFor(Enum):
    THE_DEAL = auto()  # which will include them
    THE_ROUND = auto()  # after which they can bet


Advice = PressButton | UseCommand | WaitFor


@dataclass
class Advised(Refusal):
    reason: CannotPlay
    advice: Advice | None


@contextmanager
def advising(tx: Transaction, press: Press) -> Iterator[None]:
    """Add advice to a `CannotPlay` that the block raises."""
    try:
        yield
    except CannotPlay as reason:
        raise Advised(reason, next(_ways_in(tx, press), None)) from None


def _ways_in(tx: Transaction, press: Press) -> Iterator[Advice]:
    """Yield what would work, best first."""
    table = pressed_table(tx, press)
    shown, seat = take_snapshot(tx, table), table.seat_of(press.member.id)
    press = press._replace(round_number=table.round_number)
    stays_on = seat and table.goes_on_for(seat)
    if seat and stays_on and (seat.ready or not table.mode.takes_bets):
        yield WaitFor.THE_DEAL
    for action in (shown.lobby_actions if seat else []) + shown.joining_actions:
        tried = SetBet("min") if isinstance(action, SetBet) else action
        if type(action) in (PlayAgain, SetBet, Join) and _works(tx, partial(_press, press, tried)):
            yield PressButton(shown, action)
    if stays_on and table.phase.in_play and _works(tx, partial(_press, press, SetBet("min"))):
        yield WaitFor.THE_ROUND
    if table.mode.is_found_by_command:
        mode = table.mode.name if table.mode.is_shared else None
        if _works(tx, partial(_go_elsewhere, press, table.message.channel_id, mode)):
            yield UseCommand(mode)


def _works(tx: Transaction, attempt: Callable[[Transaction], bool]) -> bool:
    savepoint = tx.db.begin_nested()
    try:
        return attempt(Transaction(tx.db, tx.guild_id, tx.now, tx.discord_time))
    except (Refusal, OutdatedPress):
        return False
    finally:
        savepoint.rollback()


def _press(press: Press, action: Action, tx: Transaction) -> bool:
    carry_out(tx, pressed_table(tx, press), press, action)
    return True


def _go_elsewhere(press: Press, channel_id: int, mode: str | None, tx: Transaction) -> bool:
    table = opening.seat_member(tx, Command(press.member, channel_id), opening.Choices(mode))
    return table.id != press.game_id
