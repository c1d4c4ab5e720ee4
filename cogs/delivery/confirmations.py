"""What Discord has confirmed, on its way back to the database."""

from collections.abc import Callable

from blackjack.house.live.snapshot import Snapshot
from blackjack.values.due import Shown

# A request that timed out may yet be applied, over a newer one. So the message is drawn once more.
RECHECK_SECONDS = 20
MAX_RETRY_SECONDS = 20  # so a table is right again soon after an outage, however long


class Confirmations:
    """Holds confirmations for the timer to store in batches, so that a press costs one commit."""

    def __init__(self, clock: Callable[[], float], on_news: Callable[[], None]) -> None:
        self._clock = clock
        self._on_news = on_news
        self._shown: dict[int, Shown] = {}
        self._recheck_at: dict[int, float] = {}
        self._failures: dict[int, tuple[int, float]] = {}  # in a row, and when the last was

    def latest(self, game_id: int) -> Shown | None:
        return self._shown.get(game_id)

    def awaits_recheck(self, game_id: int) -> bool:
        return self._recheck_at.get(game_id, 0) > self._clock()

    def confirm(self, game: Snapshot, message_id: int, *, has_more_to_do: bool) -> None:
        redraw_at = self._recheck_at[game.game_id] if self.awaits_recheck(game.game_id) else None
        if has_more_to_do:
            redraw_at = self._clock() + RECHECK_SECONDS
        else:
            self._failures.pop(game.game_id, None)
        self._shown[game.game_id] = Shown(game.version, message_id, self._clock(), redraw_at)
        self._on_news()

    def note_failure(self, game_id: int, error: Exception) -> float:
        """Note a failed request, and return how many seconds to wait before the next try."""
        if isinstance(error, TimeoutError):
            self._recheck_at[game_id] = self._clock() + RECHECK_SECONDS
        in_a_row, _ = self._failures.get(game_id, (0, 0.0))
        self._failures[game_id] = (in_a_row + 1, self._clock())
        return float(min(2 ** min(in_a_row, 10), MAX_RETRY_SECONDS))

    def take(self) -> dict[int, Shown]:
        """Hand over the confirmations.

        If they are then lost, their pending redraws bring new ones.
        """
        shown, self._shown, at = self._shown, {}, self._clock()
        self._recheck_at = {game: when for game, when in self._recheck_at.items() if when > at}
        self._failures = {
            game: failed
            for game, failed in self._failures.items()
            if at - failed[1] < 2 * MAX_RETRY_SECONDS
        }
        return shown
