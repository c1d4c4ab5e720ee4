from contextlib import asynccontextmanager

import aiohttp
import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from cogs.delivery.requests import Requests, SingleAttempts


@asynccontextmanager
async def answering(*statuses):
    """Yields a way to make a request, which gets those statuses in turn."""
    left = list(statuses)

    async def answer(_):
        status = left.pop(0)
        headers = {"Content-Type": "application/json", "Location": "/"}
        return web.Response(body=b'{"id": %d}' % status, status=status, headers=headers)

    app = web.Application()
    app.router.add_get("/", answer)
    async with TestServer(app) as server, aiohttp.ClientSession(connector=SingleAttempts()) as http:

        async def get():
            async with http.get(server.make_url("/")) as response:
                return response.status

        yield get


async def test_a_redirect_is_followed_and_is_not_taken_for_the_reply():
    async with answering(307, 200, 307, 404) as get:
        assert await Requests().once(1, get()) == {"id": 200}
        with pytest.raises(discord.HTTPException, match="404"):
            await Requests().once(1, get())


async def test_a_failure_is_raised_before_the_library_can_retry_but_only_in_a_single_attempt():
    async with answering(502, 502) as get:
        with pytest.raises(discord.HTTPException, match="502"):
            await Requests().once(1, get())
        assert await get() == 502
