"""How long a table waits, for what, and what happens when its clock rings."""

from enum import StrEnum

from blackjack.house.live.clock import CHECK_SECONDS, Allowance, Wait
from blackjack.house.live.timer import Alarm
from blackjack.house.tables import rounds, seats
from blackjack.house.tables.actions import Start
from blackjack.house.tables.dealt_round import DealtRound
from blackjack.house.tables.events import EventKind
from blackjack.house.tables.phases import Change
from blackjack.house.tables.table import Table
from blackjack.house.transaction import Transaction

ALONE_SECONDS = 600
OPEN_TABLE_SECONDS = 600
COUNTDOWN_SECONDS = 20
ALL_READY_SECONDS = 3  # to read a result, if no press is left to wait for
SIMULATED_TURN_SECONDS = 2
SILENT_HOST_SECONDS = 180


class Awaited(StrEnum):
    """What a table waits for. The values are stored."""

    ACTIVITY = "activity"  # anything at all, or the table closes
    BETS = "bets"  # the countdown, once somebody is ready
    DEAL = "deal"  # a moment at most, but chips are staked only once the table has been shown
    INSURANCE = "insurance"
    MOVE = "move"


def allowance(table: Table) -> Allowance:
    """What an open table waits for now, and how long."""
    if its_own := table.mode.allowance(table):
        return its_own
    others_wait = len(table.members) > 1
    if played := table.live_round:
        awaited = Awaited.INSURANCE if played.is_insuring else Awaited.MOVE
        turn = Wait(awaited, table.round_number, played.record.decision)
        if played.simulated:
            return Allowance(turn, SIMULATED_TURN_SECONDS)
        seconds = table.options.turn_seconds if others_wait else ALONE_SECONDS
        return Allowance(turn, seconds, seconds / 2 if others_wait else None, checks_message=True)
    if any(seat.ready for seat in table.seats):
        return allowance_for_bets(table, COUNTDOWN_SECONDS)
    waits_for_host = others_wait and Start() in table.mode.lobby_actions(table)
    return Allowance(
        Wait(Awaited.ACTIVITY, table.round_number),
        OPEN_TABLE_SECONDS,
        SILENT_HOST_SECONDS if waits_for_host else None,
    )


def allowance_for_bets(table: Table, seconds: float) -> Allowance:
    """The countdown to the next deal, or the last moment before it."""
    deal, so_far = Wait(Awaited.DEAL, table.round_number), table.message.clock.allowance
    if so_far and so_far.wait == deal:
        return so_far
    if table.all_have_decided:
        return Allowance(deal, ALL_READY_SECONDS)
    return Allowance(Wait(Awaited.BETS, table.round_number), seconds)


def note_activity(table: Table) -> None:
    """Keep an idle table open for longer. Activity buys no time on a turn or a countdown."""
    if _awaited(table) == Awaited.ACTIVITY:
        table.message.clock.allowance = None


def on_alarm(tx: Transaction, table: Table, alarm: Alarm) -> list[int]:
    """Act on an alarm. Return the members to remind, in which case nothing visible has changed."""
    clock = table.message.clock
    if alarm is Alarm.PAUSE_IS_OVER or not table.members:
        _close_as_idle(tx, table)
    elif alarm is Alarm.TIME_IS_UP:
        _time_out(tx, table)
    elif played := table.live_round:
        clock.postpone_alarm(clock.after_alarm - CHECK_SECONDS)
        slow = _members_to_remind(table, played)
        clock.reminded |= bool(slow)
        return slow
    else:
        clock.postpone_alarm(SILENT_HOST_SECONDS)
        seats.pass_host_role(tx, table)
    return []


def _awaited(table: Table) -> str | None:
    return wait.awaited if (wait := table.message.clock.wait) else None


def _members_to_remind(table: Table, played: DealtRound) -> list[int]:
    if table.message.id is None or len(table.members) < 2 or not table.message.has_channel:
        return []
    on_turn = (table.seat_of(played.lineup[place].member_id) for place in played.state.waiting)
    return [seat.member_id for seat in on_turn if seat and not seat.missed_turns]  # no nagging


def _time_out(tx: Transaction, table: Table) -> None:
    if played := table.live_round:
        for place in played.state.waiting:
            if not played.simulated:
                _miss_turn(tx, table, played, place)
            rounds.make_move(table, played, place, None)
        rounds.play_on(tx, table, played)
    elif _awaited(table) == Awaited.BETS:  # the deal follows once the table has been shown again
        table.message.wait_for(Allowance(Wait(Awaited.DEAL, table.round_number), 0), tx.now)
    elif _awaited(table) == Awaited.DEAL:
        rounds.deal(tx, table)
    else:
        _close_as_idle(tx, table)


def _close_as_idle(tx: Transaction, table: Table) -> None:
    table.announce(tx, EventKind.CLOSED_WHEN_IDLE)
    table.advance(Change.CLOSE)
    rounds.play_out(tx, table)


def _miss_turn(tx: Transaction, table: Table, played: DealtRound, place: int) -> None:
    player = played.lineup[place]
    seat = table.seat_of(player.member_id)
    if seat is None:
        return
    is_insurance = _awaited(table) == Awaited.INSURANCE
    kind = EventKind.INSURANCE_TIMED_OUT if is_insurance else EventKind.TIMED_OUT
    table.announce(tx, kind, seat.member)
    seat.missed_turns += 1
    if not table.mode.frees_idle_seats:
        seat.sitting_out = player.automatic = True
        table.announce(tx, EventKind.PLAYED_FOR_FROM_NOW, seat.member)
    elif seat.missed_turns >= seats.MISSES_ALLOWED:
        seat.removed = player.automatic = True  # nobody waits for them again
        table.announce(tx, EventKind.MISSED_TOO_MANY_TURNS, seat.member)
    elif len(table.members) > 1:
        table.announce(tx, EventKind.ONE_TURN_FROM_LOSING_SEAT, seat.member)
