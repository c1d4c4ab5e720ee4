"""Grading finished rounds in the background. The queue is a flag on each stored play."""

import asyncio
from contextlib import suppress

from blackjack.house.stats import grading
from blackjack.odds.coach import CoachBusyError
from blackjack.values.shards import NO_GUILD, Shards

from ..services import Services


class Grader:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._task: asyncio.Task[None] | None = None
        self._pending: Shards | None = None

    def catch_up(self, shards: Shards) -> None:
        self._pending = shards
        if self._task is None or self._task.done():
            self._task = self._services.spawn(self._grade())

    async def _grade(self) -> None:
        house = self._services.house.apart("grader")
        with suppress(CoachBusyError):  # hints come first; the rounds keep until the next call
            while shards := self._pending:
                self._pending = None
                if replays := await house.run(NO_GUILD, grading.ungraded, shards):
                    grades, failures = await grading.grade_what_can_be(
                        self._services.coach, replays
                    )
                    await house.run(NO_GUILD, grading.store_grades, grades, failures)
                if len(replays) == grading.BATCH:
                    self._pending = self._pending or shards
