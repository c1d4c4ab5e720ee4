"""How often a member may have the bot post something in public."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from ..services import now

SECONDS_BETWEEN_POSTS = 60


class PostLimit:
    def __init__(self) -> None:
        self._next_at: dict[Hashable, float] = {}  # oldest first

    @contextmanager
    def spend(self, poster: Hashable) -> Iterator[float | None]:
        """Use up the poster's turn, unless the block fails. With none left, yield when it comes."""
        while self._next_at and self._next_at[oldest := next(iter(self._next_at))] <= now():
            del self._next_at[oldest]
        if poster in self._next_at:
            yield self._next_at[poster]
            return
        self._next_at[poster] = now() + SECONDS_BETWEEN_POSTS
        try:
            yield None
        except BaseException:
            self._next_at.pop(poster, None)
            raise
