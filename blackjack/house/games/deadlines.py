"""How long a game waits, and for what."""

from typing import NamedTuple

from blackjack.house.games.actions import Start
from blackjack.house.games.clock import Awaited, Clock, Wait
from blackjack.house.games.game import Game

ALONE_SECONDS = 600
OPEN_TABLE_SECONDS = 600
COUNTDOWN_SECONDS = 20
SIMULATED_TURN_SECONDS = 2
SILENT_HOST_SECONDS = 180


class Allowance(NamedTuple):
    wait: Wait
    seconds: float
    remind_after: float | None = None


def set_deadline(game: Game, now: float) -> None:
    """Start the clock if the game now waits for something new; never lengthen a wait."""
    wait, seconds, remind_after = _allowance(game)
    is_new = wait != game.clock.wait
    if is_new or now + seconds < game.clock.deadline + game.clock.downtime:
        reminded = game.clock.reminded and not is_new
        remind_at = now + remind_after if remind_after and not reminded else None
        game.clock = Clock(wait, now + seconds, remind_at, reminded)


def note_activity(game: Game) -> None:
    """Activity keeps an open table open. It buys no time on a turn or a countdown."""
    if game.clock.wait and game.clock.wait.awaited is Awaited.ACTIVITY:
        game.clock.wait = None


def _allowance(game: Game) -> Allowance:
    others_wait = len(game.members) > 1
    if played := game.live_round:
        awaited = Awaited.INSURANCE if played.is_insuring else Awaited.MOVE
        turn = Wait(awaited, game.round_number, played.record.decision)
        if played.simulated:
            return Allowance(turn, SIMULATED_TURN_SECONDS)
        if others_wait:
            return Allowance(turn, game.options.turn_seconds, game.options.turn_seconds / 2)
        return Allowance(turn, ALONE_SECONDS)
    if any(seat.ready for seat in game.seats):
        return Allowance(Wait(Awaited.BETS, game.round_number), COUNTDOWN_SECONDS)
    wait_for_host = others_wait and Start() in game.mode.lobby_actions(game)
    return Allowance(
        Wait(Awaited.ACTIVITY, game.round_number),
        OPEN_TABLE_SECONDS,
        SILENT_HOST_SECONDS if wait_for_host else None,
    )
