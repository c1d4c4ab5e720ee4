"""What happens at a game when its clock rings."""

from collections.abc import Callable
from typing import NamedTuple

from blackjack.house.games import persistence, play, roster
from blackjack.house.games.announcing import announce
from blackjack.house.games.clock import Awaited, Wait
from blackjack.house.games.deadlines import CHECK_SECONDS, SILENT_HOST_SECONDS, end_countdown
from blackjack.house.games.events import Happening
from blackjack.house.games.game import DealtRound, Game
from blackjack.house.games.phases import Change
from blackjack.house.transaction import Transaction
from blackjack.store.queries import games


class Reminder(NamedTuple):
    channel_id: int
    message_id: int
    member_ids: list[int]
    deadline: float
    turn: Wait
    stands_alone: bool
    locale: str


def wake(
    tx: Transaction, game_id: int, end_stage: Callable[[Transaction, Game], None]
) -> Reminder | None:
    """Do what is due at one game, if a press has not got there first.

    `end_stage` moves a tournament on and saves its board, since that takes other games too.
    """
    game = persistence.load(tx, game_id)
    if game is None or tx.now < game.clock.wake_at:
        return None
    clock, reminder = game.clock, None
    if clock.wait is None:  # it closed a day ago, and its message still cannot be made to say so
        games.remove(tx.db, game_id)
        return None
    if game.is_a_board:
        end_stage(tx, game)
        return None
    if not clock.is_running or not game.members:  # the pause is over, or it had been set aside
        announce(tx, game, Happening.CLOSED_WHEN_IDLE)
        game.advance(Change.CLOSE)
        play.play_out(tx, game)
    elif clock.downtime:
        clock.give_back_downtime(tx.now, game.version + 1)
    elif not clock.after_alarm:
        _time_out(tx, game, clock.wait)
    elif game.live_round and clock.after_alarm <= CHECK_SECONDS:
        clock.postpone_alarm(clock.after_alarm)  # the check is the redraw that follows this save
    elif played := game.live_round:
        clock.postpone_alarm(clock.after_alarm - CHECK_SECONDS)
        reminder = _reminder(game, played, clock.wait, tx.now)
    else:
        clock.postpone_alarm(SILENT_HOST_SECONDS)
        roster.pass_host_role(tx, game)
    persistence.save(tx, game, visible=reminder is None)
    return reminder


def _reminder(game: Game, played: DealtRound, turn: Wait, now: float) -> Reminder | None:
    seats = (game.seat_of(played.lineup[place].member_id) for place in played.state.waiting)
    slow = [seat.member_id for seat in seats if seat and not seat.missed_turns]  # no nagging
    if not slow or game.message.id is None or len(game.members) < 2 or not game.has_channel:
        return None
    game.clock.reminded = True
    deadline = game.clock.deadline_to_show(now)
    about = (turn, game.mode.stands_alone, game.spoken)
    return Reminder(game.channel_id, game.message.id, slow, deadline, *about)


def _time_out(tx: Transaction, game: Game, wait: Wait) -> None:
    if played := game.live_round:
        for place in played.state.waiting:
            if not played.simulated:
                _miss_turn(tx, game, played, place, wait)
            play.make_move(game, played, place, None)
        play.play_on(tx, game, played)
    elif wait.awaited is Awaited.BETS:
        end_countdown(game, tx.now)
    elif wait.awaited is Awaited.DEAL:
        play.deal(tx, game)
    else:
        game.advance(Change.CLOSE)
        announce(tx, game, Happening.CLOSED_WHEN_IDLE)


def _miss_turn(tx: Transaction, game: Game, played: DealtRound, place: int, wait: Wait) -> None:
    entrant = played.lineup[place]
    seat = game.seat_of(entrant.member_id)
    if seat is None:
        return
    is_insurance = wait.awaited is Awaited.INSURANCE
    what = Happening.INSURANCE_TIMED_OUT if is_insurance else Happening.TIMED_OUT
    announce(tx, game, what, seat.member)
    seat.missed_turns += 1
    if not game.mode.frees_idle_seats:
        seat.sitting_out = entrant.automatic = True
        announce(tx, game, Happening.PLAYED_FOR_FROM_NOW, seat.member)
    elif seat.missed_turns >= roster.MISSES_ALLOWED:
        seat.removed = entrant.automatic = True  # nobody waits for them again
        announce(tx, game, Happening.MISSED_TOO_MANY_TURNS, seat.member)
    elif len(game.members) > 1:
        announce(tx, game, Happening.ONE_TURN_FROM_LOSING_SEAT, seat.member)
