"""Whether members' presses can reach the bot just now.

discord.py notices a silent gateway only after a minute, by when a turn is lost. So before the
timer acts, it asks the gateway for a sign of life. That takes discord.py's private names.
"""

import asyncio
from contextlib import suppress

import discord

from cogs.services import now

TRUST_SECONDS = 1  # so at most 60 heartbeats a minute, of the 120 frames that Discord allows
REPLY_SECONDS = 2

_POLL_SECONDS = 0.02


class Hearing:
    def __init__(self, client: discord.Client) -> None:
        self.connected: set[int] = set()
        self._client = client
        self._heard_at: dict[int, float] = {}
        self._silent_since: dict[int, float] = {}  # discord.py's mark of the last frame

    def note_frame(self, shard_id: int) -> None:
        self._heard_at[shard_id] = now()

    async def shards(self) -> set[int]:
        """The shards that are connected, and whose gateways answer."""
        asked = sorted(self.connected)
        answers = await asyncio.gather(*map(self._hears, asked))
        return {
            shard for shard, hears in zip(asked, answers, strict=True) if hears
        } & self.connected

    async def _hears(self, shard_id: int) -> bool:
        if 0 <= now() - self._heard_at.get(shard_id, 0) < TRUST_SECONDS:
            return True
        socket = self._client._get_websocket(shard_id=shard_id)
        if not hasattr(socket, "_keep_alive"):
            return True  # a simulated Discord has no gateway
        if (keep_alive := socket._keep_alive) is None:
            return False
        last_frame = keep_alive._last_recv
        if self._silent_since.get(shard_id) == last_frame:
            return False  # the last question is still open, so do not hold up the other shards
        with suppress(OSError, discord.ConnectionClosed):  # TimeoutError included
            async with asyncio.timeout(REPLY_SECONDS):
                await socket.send_heartbeat(keep_alive.beat())
                while keep_alive._last_recv == last_frame:  # noqa: ASYNC110
                    await asyncio.sleep(_POLL_SECONDS)
            self.note_frame(shard_id)
            return True
        self._silent_since[shard_id] = last_frame
        return False
