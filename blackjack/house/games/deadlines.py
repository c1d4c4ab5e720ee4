"""How long a game waits, and for what."""

from typing import NamedTuple

from blackjack.house.games.actions import Start
from blackjack.house.games.clock import LEAST_AFTER_A_STOP, PAUSE_SECONDS, Awaited, Clock, Wait
from blackjack.house.games.game import Game
from blackjack.house.games.phases import Phase

ALONE_SECONDS = 600
OPEN_TABLE_SECONDS = 600
COUNTDOWN_SECONDS = 20
ALL_READY_SECONDS = 3  # to read a result, if no press is left to wait for
SIMULATED_TURN_SECONDS = 2
SILENT_HOST_SECONDS = 180
# Discord tells of no deleted message. An edit this long before a turn ends finds out in time.
CHECK_SECONDS = 5


class Allowance(NamedTuple):
    wait: Wait | None
    seconds: float
    remind_after: float | None = None
    check_after: float | None = None


def set_clock(game: Game, now: float) -> None:
    """Give the game a new, stopped clock if it waits for something new. Never lengthen a wait."""
    clock = game.clock
    wait, seconds, remind_after, check_after = _allowance(game)
    is_too_long = clock.seconds_left(now) > seconds + LEAST_AFTER_A_STOP  # others now wait
    if wait != clock.wait or is_too_long:
        reminded = clock.reminded and wait == clock.wait
        to_alarm = remind_after if remind_after and not reminded else check_after or seconds
        game.clock = Clock(
            wait,
            wake_at=now + PAUSE_SECONDS,
            stopped_with=to_alarm,
            after_alarm=seconds - to_alarm,
            shown_from=game.version,
            reminded=reminded,
            announced=now + seconds,
        )


def end_countdown(game: Game, now: float) -> None:
    """Have the deal follow as soon as the table has been shown once more."""
    deal = Wait(Awaited.DEAL, game.round_number)
    game.clock = Clock(deal, now + PAUSE_SECONDS, stopped_with=0, shown_from=game.version + 1)


def note_activity(game: Game) -> None:
    """Activity keeps an open table open. It buys no time on a turn or a countdown."""
    if game.clock.wait and game.clock.wait.awaited is Awaited.ACTIVITY:
        game.clock.wait = None


def _allowance(game: Game) -> Allowance:
    if game.phase is Phase.CLOSED:
        return Allowance(None, PAUSE_SECONDS)
    if its_own := game.mode.allowance(game):
        return its_own
    others_wait = len(game.members) > 1
    if played := game.live_round:
        awaited = Awaited.INSURANCE if played.is_insuring else Awaited.MOVE
        turn = Wait(awaited, game.round_number, played.record.decision)
        if played.simulated:
            return Allowance(turn, SIMULATED_TURN_SECONDS)
        seconds = game.options.turn_seconds if others_wait else ALONE_SECONDS
        return Allowance(
            turn, seconds, seconds / 2 if others_wait else None, seconds - CHECK_SECONDS
        )
    if any(seat.ready for seat in game.seats):
        deal = Wait(Awaited.DEAL, game.round_number)
        if game.clock.wait == deal or game.all_have_decided:
            return Allowance(deal, ALL_READY_SECONDS)
        return Allowance(Wait(Awaited.BETS, game.round_number), COUNTDOWN_SECONDS)
    wait_for_host = others_wait and Start() in game.mode.lobby_actions(game)
    return Allowance(
        Wait(Awaited.ACTIVITY, game.round_number),
        OPEN_TABLE_SECONDS,
        SILENT_HOST_SECONDS if wait_for_host else None,
    )
