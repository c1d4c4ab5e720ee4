"""How often a member may have the bot post something in public."""

from collections.abc import Hashable

from cogs.services import now

SECONDS_BETWEEN_POSTS = 60


class PostLimit:
    def __init__(self) -> None:
        self._next_at: dict[Hashable, float] = {}  # oldest first

    def next_at(self, poster: Hashable) -> float | None:
        """When they may post again, or None if they may now."""
        while self._next_at and self._next_at[oldest := next(iter(self._next_at))] <= now():
            del self._next_at[oldest]
        return self._next_at.get(poster)

    def take(self, poster: Hashable) -> bool:
        """Use up their post, if they have one."""
        if self.next_at(poster):
            return False
        self._next_at[poster] = now() + SECONDS_BETWEEN_POSTS
        return True

    def give_back(self, poster: Hashable) -> None:
        self._next_at.pop(poster, None)
