"""How often a member may have the bot post something in public."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from ..services import now

MINUTE = 60


class PostLimit:
    def __init__(self, posts_a_minute: int = 1) -> None:
        self._most = posts_a_minute
        self._times: dict[Hashable, list[float]] = {}  # the poster who spent last is last

    @contextmanager
    def spend(self, poster: Hashable) -> Iterator[float | None]:
        """Count a post, unless the block fails. Past the limit, yield when the next is allowed."""
        since = now() - MINUTE
        self._forget_idle_posters(since)
        times = [at for at in self._times.pop(poster, ()) if at > since]
        self._times[poster] = times
        if len(times) >= self._most:
            yield times[0] + MINUTE
            return
        times.append(now())
        try:
            yield None
        except BaseException:
            self.give_back(poster)
            raise

    def give_back(self, poster: Hashable) -> None:
        """Stop counting the poster's last post, as it was never public."""
        del self._times.get(poster, [])[-1:]

    def _forget_idle_posters(self, since: float) -> None:
        while self._times:
            poster, times = next(iter(self._times.items()))
            if times and times[-1] > since:
                return
            del self._times[poster]
