"""`/healthz` and `/metrics`, and the page that a web host probes."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager

from aiohttp import web
from prometheus_client.aiohttp import make_aiohttp_handler

from blackjack.errors import DatabaseUnavailableError
from blackjack.house.operating import notes
from blackjack.settings.sources import SettingsError
from blackjack.values.shards import NO_GUILD

from ..services import now
from .standalone import BlackjackBot

PROBE_SECONDS = 2


def serve_probe(port: int) -> AbstractAsyncContextManager[None]:
    """Say only that the process lives: anyone may ask, and an old one may still hold the shards."""

    async def alive(_: web.Request) -> web.Response:
        return web.Response(text="ok\n")

    return _serving([web.get("/", alive)], None, port, f"PROBE_PORT {port} cannot be opened")


def serve_health(bot: BlackjackBot, host: str, port: int) -> AbstractAsyncContextManager[None]:
    services, probe = bot.casino.services, bot.casino.timer.probe
    metrics, house = services.metrics, services.house.apart("health").within(PROBE_SECONDS)
    metrics.queued.labels("database").set_function(lambda: services.house.worker.queued)
    metrics.queued.labels("coach").set_function(lambda: services.coach.queued)
    metrics.shards.set_function(lambda: len(probe.connected))

    async def healthz(_: web.Request) -> web.Response:
        try:
            # A write, as a database that can only be read serves nobody.
            await house.run(NO_GUILD, notes.remember, "health checked at", repr(now()))
        except DatabaseUnavailableError:
            return web.Response(status=503, text="the database is unavailable\n")
        if not bot.is_ready() or probe.connected != set(bot.shards):
            return web.Response(status=503, text="not connected to Discord\n")
        return web.Response(text="ok\n")

    routes = [
        web.get("/healthz", healthz),
        web.get("/metrics", make_aiohttp_handler(metrics.registry)),
    ]
    return _serving(
        routes, host, port, f"HEALTH_PORT {port} cannot be opened on HEALTH_HOST {host}"
    )


@asynccontextmanager
async def _serving(
    routes: list[web.RouteDef], host: str | None, port: int, if_it_fails: str
) -> AsyncIterator[None]:
    app = web.Application()
    app.add_routes(routes)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise SettingsError(f"{if_it_fails}: {error.strerror}.") from None
        yield
    finally:
        await runner.cleanup()
