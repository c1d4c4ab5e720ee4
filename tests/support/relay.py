"""A loopback relay in front of the test PostgreSQL server, which can be slow, cut or frozen."""

import asyncio
from contextlib import asynccontextmanager, contextmanager, suppress

from sqlalchemy import make_url


class Relay:
    def __init__(self, target):
        self.url = None
        self.trip_seconds = 0
        self.trips = 0  # the times that a client has spoken after the server
        self._target = target
        self._writers = set()
        self._serving = set()
        self._refusing = False
        self._flowing = asyncio.Event()
        self._flowing.set()

    @contextmanager
    def refuse(self):
        self._refusing = True
        self.cut()
        yield
        self._refusing = False

    @contextmanager
    def hang(self):
        self._flowing.clear()
        yield
        self._flowing.set()

    def cut(self):
        while self._writers:
            self._writers.pop().close()

    async def close(self):
        self._refusing = True
        self.cut()
        if self._serving:
            await asyncio.wait(self._serving, timeout=5)

    async def serve(self, reader, writer):
        self._serving.add(asyncio.current_task())
        if self._refusing:
            writer.close()
            return
        far_reader, far_writer = await asyncio.open_connection(self._target.host, self._target.port)
        self._writers |= {writer, far_writer}
        was_answered = True

        def to_the_server(data):
            nonlocal was_answered
            self.trips += was_answered
            was_answered = False
            far_writer.write(data)

        def to_the_client(data):
            nonlocal was_answered
            was_answered = True
            writer.write(data)

        def late(data):
            asyncio.get_running_loop().call_later(self.trip_seconds, to_the_client, data)

        await asyncio.gather(
            self._pump(reader, to_the_server, far_writer), self._pump(far_reader, late, writer)
        )

    async def _pump(self, reader, pass_on, writer):
        with suppress(ConnectionError):
            while data := await reader.read(65_536):
                await self._flowing.wait()
                pass_on(data)
        await asyncio.sleep(self.trip_seconds)
        writer.close()


@asynccontextmanager
async def relay_to(url):
    target = make_url(url)
    relay = Relay(target)
    async with await asyncio.start_server(relay.serve, "127.0.0.1", 0) as server:
        port = server.sockets[0].getsockname()[1]
        relay.url = target.set(host="127.0.0.1", port=port).render_as_string(hide_password=False)
        yield relay
        await relay.close()
