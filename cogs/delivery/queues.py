"""Redraws wait in one line for each channel, so that a crowded channel holds up only itself."""

from collections.abc import Awaitable, Callable

from blackjack.values.due import DueGame

from ..services import Services
from .requests import Requests


class ChannelQueues:
    def __init__(
        self, services: Services, requests: Requests, redraw: Callable[[DueGame], Awaitable[None]]
    ) -> None:
        self._services = services
        self._requests = requests
        self._redraw = redraw
        self._queues: dict[int, dict[int, DueGame]] = {}  # by channel, then by game

    def add(self, due: DueGame) -> None:
        """Queue a redraw. A game that is already in line keeps its place."""
        if due.channel_id not in self._queues:
            self._queues[due.channel_id] = {}
            self._services.spawn(self._serve(due.channel_id))
        self._queues[due.channel_id].setdefault(due.game_id, due)

    async def _serve(self, channel_id: int) -> None:
        queue = self._queues[channel_id]
        try:
            while queue:
                await self._requests.wait_for_turn(channel_id)
                await self._redraw(queue.pop(next(iter(queue))))
        finally:
            del self._queues[channel_id]  # any that are left are listed again by the timer
