"""Requests that carry a game's state: each is tried once, within a time limit.

Left to itself, discord.py answers a 429 or a 5xx by sleeping and then sending the same body, which
by then may be an old state. It also sleeps after a success that empties a rate-limit bucket. So
each response is seen here first, and handed straight to the caller.
"""

import asyncio
from collections.abc import Coroutine
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Self, TypeVar

import aiohttp
import discord
from aiohttp.connector import Connection
from discord.http import json_or_text

from cogs.dispatch.failures import TOO_MANY_EDITS
from cogs.services import now

T = TypeVar("T")

REQUEST_SECONDS = 5
ANSWER_SECONDS = 2  # which leaves time to defer, within Discord's three seconds
# Together, these stay within Discord's global limit of 50 requests a second.
TURNS_A_SECOND = 35
TURNS_AT_ONCE = 10


@dataclass
class _Attempt:
    reply: asyncio.Future[Any] | None = None
    wait_seconds: float = 0.0
    is_global: bool = False


_attempt: ContextVar[_Attempt | None] = ContextVar("attempt", default=None)


class SingleAttempts(aiohttp.TCPConnector):
    """The client's connector. It leaves alone every request that is not made here.

    aiohttp's tracing could do this too, but it adds a signal for each chunk of an upload.
    """

    async def connect(self, req: aiohttp.ClientRequest, *args: Any, **kwargs: Any) -> Connection:
        req.response_class = _WatchedResponse
        return await super().connect(req, *args, **kwargs)


class _WatchedResponse(aiohttp.ClientResponse):
    async def start(self, connection: Connection) -> Self:
        await super().start(connection)
        is_a_redirect = self.status in range(300, 400)  # which aiohttp is yet to follow
        if (attempt := _attempt.get()) and not is_a_redirect:
            await _take_over(attempt, self)
        return self


async def answer_once(request: Coroutine[Any, Any, T]) -> T:
    """Make an interaction's first response."""
    marker = _attempt.set(_Attempt())
    try:
        async with asyncio.timeout(ANSWER_SECONDS):
            return await request
    finally:
        _attempt.reset(marker)


class Requests:
    """Makes the other requests, and keeps what their responses say of the rate limits."""

    def __init__(self) -> None:
        self._ready_at: dict[int, float] = {}  # by channel
        self._all_ready_at = 0.0
        self._next_turn_at = 0.0

    async def once(self, channel_id: int, request: Coroutine[Any, Any, Any]) -> Any:
        """The JSON that Discord returns. Raises one of `DISCORD_FAILURES`."""
        reply = asyncio.get_running_loop().create_future()
        attempt = _Attempt(reply)
        marker = _attempt.set(attempt)
        task = asyncio.create_task(request)
        _attempt.reset(marker)
        task.add_done_callback(lambda _: _pass_on(task, reply))
        try:
            async with asyncio.timeout(REQUEST_SECONDS):
                return await reply
        finally:
            if reply.cancelled():
                task.cancel()
            self._note_limit(channel_id, attempt)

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

    def _note_limit(self, channel_id: int, attempt: _Attempt) -> None:
        if attempt.is_global:
            self._all_ready_at = now() + attempt.wait_seconds
        elif attempt.wait_seconds:
            self._ready_at = {each: at for each, at in self._ready_at.items() if at > now()}
            self._ready_at[channel_id] = now() + attempt.wait_seconds


async def _take_over(attempt: _Attempt, response: aiohttp.ClientResponse) -> None:
    if response.ok and attempt.reply is None:  # a first response, which no bucket limits
        return
    body, headers = await json_or_text(response), response.headers
    error = None if response.ok else discord.HTTPException(response, body)
    if error and error.status == 429 and error.code != TOO_MANY_EDITS:
        details = body if isinstance(body, dict) else {}
        attempt.wait_seconds = float(details.get("retry_after") or headers.get("Retry-After", 1))
        attempt.is_global = bool(details.get("global"))
    elif headers.get("X-RateLimit-Remaining") == "0":
        attempt.wait_seconds = float(headers.get("X-RateLimit-Reset-After", 1))
    if error:
        if attempt.reply and not attempt.reply.done():
            attempt.reply.set_exception(error)
        raise error
    if attempt.reply and not attempt.reply.done():
        attempt.reply.set_result(body)


def _pass_on(task: asyncio.Task[Any], reply: asyncio.Future[Any]) -> None:
    """For a request that ended without a response."""
    error = None if task.cancelled() else task.exception()
    if reply.done():
        return
    if task.cancelled():
        reply.cancel()
    elif error:
        reply.set_exception(error)
    else:
        reply.set_result(task.result())
