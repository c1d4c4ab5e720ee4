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
        """Use a poster's turn, unless the block fails. With none, yield when one comes."""
        since = now() - MINUTE
        while (
            self._times and max(self._times[oldest := next(iter(self._times))], default=0) <= since
        ):
            del self._times[oldest]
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
        """Return the turn that was spent last, as it came to no public post."""
        del self._times.get(poster, [])[-1:]
