"""The requests that edit a game's message: each is tried once, within a time limit.

discord.py answers a 429 or a 5xx by sleeping and then sending the same body, which by then may be
an old state. So these requests have an aiohttp session of their own.
"""

import asyncio
from typing import Any

import aiohttp
import discord

from .. import discord_internals
from ..discord_internals import MultipartParameters
from ..dispatch.failures import TOO_MANY_EDITS
from ..services import now

REQUEST_SECONDS = 5
# Together, these stay within Discord's global limit of 50 requests a second.
TURNS_A_SECOND = 35
TURNS_AT_ONCE = 10


class Requests:
    """Makes the requests, and keeps what their responses say of the rate limits."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._session: aiohttp.ClientSession | None = None
        self._ready_at: dict[int, float] = {}  # by channel
        self._all_ready_at = 0.0
        self._next_turn_at = 0.0

    async def close(self) -> None:
        if self._session:
            await self._session.close()

    async def once(
        self, channel_id: int, method: str, path: str, body: MultipartParameters | None = None
    ) -> Any:
        """Make a request, and return Discord's JSON. Raises one of `DISCORD_FAILURES`."""
        async with asyncio.timeout(REQUEST_SECONDS):
            if discord_internals.is_simulated(self._client):
                return await discord_internals.request_through(self._client, method, path, body)
            self._session = self._session or aiohttp.ClientSession()
            options = discord_internals.request_options(self._client, path) | _encoded(body)
            async with self._session.request(method, **options) as response:
                is_json = response.content_type == "application/json"
                answer = await response.json() if is_json else await response.text()
        error = None if response.ok else discord.HTTPException(response, answer)
        self._note_limit(channel_id, response, answer, error)
        if error:
            raise error
        return answer

    def seconds_to_wait(self, channel_id: int) -> float:
        return max(self._ready_at.get(channel_id, 0), self._all_ready_at) - now()

    async def wait_for_turn(self, channel_id: int) -> None:
        """Wait for the channel's own limit, and then in line with the other channels."""
        if (seconds := self.seconds_to_wait(channel_id)) > 0:
            await asyncio.sleep(seconds)
        turn_at = max(self._next_turn_at, now() - TURNS_AT_ONCE / TURNS_A_SECOND)
        self._next_turn_at = turn_at + 1 / TURNS_A_SECOND
        if turn_at > now():
            await asyncio.sleep(turn_at - now())

    def _note_limit(
        self,
        channel_id: int,
        response: aiohttp.ClientResponse,
        answer: Any,
        error: discord.HTTPException | None,
    ) -> None:
        headers, details = response.headers, answer if isinstance(answer, dict) else {}
        if error and error.status == 429 and error.code != TOO_MANY_EDITS:
            seconds = float(details.get("retry_after") or headers.get("Retry-After", 1))
        elif headers.get("X-RateLimit-Remaining") == "0":
            seconds = float(headers.get("X-RateLimit-Reset-After", 1))
        else:
            return
        if details.get("global"):
            self._all_ready_at = now() + seconds
        else:
            self._ready_at = {each: at for each, at in self._ready_at.items() if at > now()}
            self._ready_at[channel_id] = now() + seconds


def _encoded(body: MultipartParameters | None) -> dict[str, Any]:
    """The body as aiohttp's arguments: a form if it has files, and otherwise JSON."""
    if body is None or not body.multipart:
        return {"json": body and body.payload}
    form = aiohttp.FormData(quote_fields=False)
    for part in body.multipart:
        form.add_field(**part)
    return {"data": form}
