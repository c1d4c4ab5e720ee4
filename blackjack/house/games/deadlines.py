"""How long a game waits, and for what."""

from blackjack.engine.round import Mode, Move
from blackjack.house.games.game import Game, Phase

ALONE_SECONDS = 600
OPEN_TABLE_SECONDS = 600
COUNTDOWN_SECONDS = 20
SIMULATED_TURN_SECONDS = 2
SILENT_HOST_SECONDS = 180


def set_deadline(game: Game, now: float) -> None:
    """Start the clock if the game now waits for something new; never lengthen a wait."""
    waiting_for, seconds, remind_after = _wait(game)
    waiting_for = f"{game.round_number} {waiting_for}"
    is_new = waiting_for != game.waiting_for
    if is_new or now + seconds < game.deadline + game.downtime:
        game.waiting_for, game.deadline, game.downtime = waiting_for, now + seconds, 0.0
        game.reminded = game.reminded and not is_new
        game.remind_at = now + remind_after if remind_after and not game.reminded else None


def restart_wait(game: Game) -> None:
    """Activity keeps an open table open. It buys no time on a turn or a countdown."""
    if game.waiting_for.endswith("open"):
        game.waiting_for = ""


def _wait(game: Game) -> tuple[str, float, float | None]:
    others_wait = len(game.members) > 1
    if game.phase is Phase.PLAYING:
        assert game.record is not None
        assert game.round is not None
        insuring = Move.DECLINE in game.round.legal_moves(game.round.waiting[0])
        turn = "insurance" if insuring else f"turn {game.record.decision}"
        if game.simulated:
            return turn, SIMULATED_TURN_SECONDS, None
        if others_wait:
            return turn, game.options.turn_seconds, game.options.turn_seconds / 2
        return turn, ALONE_SECONDS, None
    if any(seat.ready for seat in game.seats):
        return "countdown", COUNTDOWN_SECONDS, None
    only_the_host_can_start = game.phase is Phase.LOBBY and game.mode is Mode.TABLE
    silent_host = SILENT_HOST_SECONDS if only_the_host_can_start and others_wait else None
    return "open", OPEN_TABLE_SECONDS, silent_host
