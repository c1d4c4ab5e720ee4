"""The stand-in's gateway: sessions by shard, which can be dropped and resumed."""

import asyncio
import json
import secrets
from collections import deque
from contextlib import asynccontextmanager, suppress

from aiohttp import WSMsgType, web

from tests.support.roles import guild_payload

APPLICATION_ID = 900
BOT_USER = {"id": "900", "username": "Dealer", "discriminator": "0", "avatar": None, "bot": True}


class Session:
    def __init__(self, gateway, socket):
        self.id = secrets.token_hex(8)
        self.gateway = gateway
        self.held = []
        self.socket = socket
        self.sequence = 0
        self.recent = deque(maxlen=2_000)

    async def dispatch(self, name, data):
        self.sequence += 1
        frame = json.dumps({"op": 0, "t": name, "s": self.sequence, "d": data})
        self.recent.append((self.sequence, frame))
        if not self.gateway.flowing.is_set():
            self.held.append(frame)
        elif self.socket is not None:
            with suppress(ConnectionError):
                await self.socket.send_str(frame)


class Gateway:
    def __init__(self, guild_ids, shard_count):
        self.guild_ids = list(guild_ids)
        self.shard_count = shard_count
        self.sessions = {}
        self.identified = []
        self.resumes = 0
        self.url = None
        self.flowing = asyncio.Event()
        self.flowing.set()

    def shard_of(self, guild_id):
        return ((guild_id or 0) >> 22) % self.shard_count

    @asynccontextmanager
    async def silence(self):
        """Connections stay open, but no frame gets through until afterwards."""
        self.flowing.clear()
        yield
        for session in self.sessions.values():
            while session.held:
                frame = session.held.pop(0)
                if session.socket is not None:
                    with suppress(ConnectionError):
                        await session.socket.send_str(frame)
        self.flowing.set()
        await self.acknowledge_heartbeats()

    async def acknowledge_heartbeats(self):
        for session in self.sessions.values():
            if session.socket is not None and self.flowing.is_set():
                with suppress(ConnectionError):
                    await session.socket.send_json({"op": 11})

    async def drop(self, shard_id):
        session = self.sessions.get(shard_id)
        if session and session.socket is not None:
            socket, session.socket = session.socket, None
            with suppress(ConnectionError, TimeoutError):
                await asyncio.wait_for(socket.close(code=4000), 2)

    async def serve(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        with suppress(ConnectionError):
            await self.flowing.wait()
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT and self.flowing.is_set():
                    await self._receive(socket, **json.loads(frame.data))
        return socket

    async def _receive(self, socket, op, d):
        if op == 1:
            await socket.send_json({"op": 11})
        elif op == 2:
            await self._identify(socket, d)
        elif op == 6:
            await self._resume(socket, d)

    async def _identify(self, socket, data):
        shard = data.get("shard", [0, 1])
        shard_id = shard[0]
        guilds = [str(each) for each in self.guild_ids if self.shard_of(each) == shard_id]
        session = Session(self, socket)
        ready = {
            "user": BOT_USER,
            "guilds": [{"id": each, "unavailable": True} for each in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": shard,
            "application": {"id": str(APPLICATION_ID), "flags": 0},
        }
        await session.dispatch("READY", ready)
        for each in guilds:
            await session.dispatch("GUILD_CREATE", guild_payload(int(each), BOT_USER))
        self.sessions[shard_id] = session
        self.identified.append(data)

    async def _resume(self, socket, data):
        session = next((s for s in self.sessions.values() if s.id == data["session_id"]), None)
        if session is None:
            await socket.send_json({"op": 9, "d": False})
            return
        sent = data["seq"]
        while missed := [each for each in session.recent if each[0] > sent]:
            for _, frame in missed:
                await socket.send_str(frame)
            sent = missed[-1][0]
        session.socket = socket
        self.resumes += 1
        await session.dispatch("RESUMED", {})
