"""Whether members' presses can reach the bot just now.

discord.py notices a silent gateway only after a minute, by when a turn is lost. So before the
timer acts, it asks the gateway for a sign of life.
"""

import asyncio
from contextlib import suppress

import discord

from ..discord_internals import Gateway, is_simulated
from ..services import now

TRUST_SECONDS = 1  # so at most 60 heartbeats a minute, of the 120 frames that Discord allows
REPLY_SECONDS = 2

_POLL_SECONDS = 0.02


class GatewayProbe:
    def __init__(self, client: discord.Client) -> None:
        self.connected: set[int] = set()
        self._client = client
        self._heard_at: dict[int, float] = {}
        self._unanswered_after: dict[
            int, float
        ] = {}  # by shard: its last frame when a probe failed

    def note_frame(self, shard_id: int) -> None:
        self._heard_at[shard_id] = now()

    async def answering_shards(self) -> set[int]:
        """The shards that are connected, and whose gateways answer a heartbeat."""
        asked = sorted(self.connected)
        answers = await asyncio.gather(*map(self._answers, asked))
        return {shard for shard, yes in zip(asked, answers, strict=True) if yes} & self.connected

    async def _answers(self, shard_id: int) -> bool:
        is_trusted = 0 <= now() - self._heard_at.get(shard_id, 0) < TRUST_SECONDS
        if is_trusted or is_simulated(self._client):
            return True
        gateway = Gateway(self._client, shard_id)
        last_frame = gateway.last_frame
        if last_frame is None or self._unanswered_after.get(shard_id) == last_frame:
            return False  # without asking again, which would hold up the other shards
        with suppress(OSError, discord.ConnectionClosed):  # TimeoutError included
            async with asyncio.timeout(REPLY_SECONDS):
                await gateway.send_heartbeat()
                while gateway.last_frame == last_frame:  # noqa: ASYNC110
                    await asyncio.sleep(_POLL_SECONDS)
            self.note_frame(shard_id)
            return True
        self._unanswered_after[shard_id] = last_frame
        return False
