"""Just enough of Discord, on loopback, to run the real bot process over real sockets."""

import asyncio
import json
import time
from collections import Counter, defaultdict
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import count

from aiohttp import web

from tests.support.api_schema import schema_problem
from tests.support.gateway import APPLICATION_ID, BOT_USER, Gateway

TOKEN = "standin.token.for-loopback-only"
GUILDS = (1 << 22, 2 << 22)  # on different shards when there are two
ANSWER_SECONDS = 3

_EPHEMERAL = 64
_NEW_MESSAGE, _DEFERRED, _UPDATE = 4, 5, 7


class Failure(Exception):  # noqa: N818
    """Raise this from `StandIn.trouble` to fail a request."""

    def __init__(self, status, code=0):
        self.status, self.code = status, code


@dataclass
class Message:
    id: int
    channel_id: int
    ephemeral: bool = False
    content: str = ""
    components: list = field(default_factory=list)
    attachments: list = field(default_factory=list)

    @property
    def buttons(self):
        """The id of each enabled button, by label."""
        keys = (key for row in self.components for key in row["components"])
        return {key["label"]: key["custom_id"] for key in keys if not key.get("disabled")}

    def apply(self, body):
        for name in ("content", "components", "attachments"):
            setattr(self, name, body.get(name, getattr(self, name)))

    def payload(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel_id),
            "author": BOT_USER,
            "content": self.content,
            "components": self.components,
            "flags": _EPHEMERAL * self.ephemeral,
            "type": 0,
            "edited_timestamp": None,
            **dict.fromkeys(("attachments", "embeds", "mentions", "mention_roles"), ()),
            **dict.fromkeys(("pinned", "mention_everyone", "tts"), False),
        }


@dataclass
class Answer:
    kind: int
    data: dict
    message: Message | None
    seconds: float

    @property
    def content(self):
        return self.data.get("content", "")

    @property
    def is_update(self):
        return self.kind == _UPDATE


@dataclass
class _Interaction:
    channel_id: int
    message: Message | None
    answer: asyncio.Future
    sent_at: float = field(default_factory=time.perf_counter)


@dataclass(frozen=True)
class Visitor:
    """A member, in one channel."""

    discord: "StandIn"
    id: int
    channel_id: int = 50
    guild_id: int = GUILDS[0]
    permissions: int = 0

    @property
    def name(self):
        return f"M{self.id}"

    async def slash(self, command, **options):
        name, *subcommand = command.split()
        kinds = {str: 3, int: 4, bool: 5}
        given = [{"name": k, "type": kinds[type(v)], "value": v} for k, v in options.items()]
        if subcommand:
            given = [{"name": subcommand[0], "type": 1, "options": given}]
        data = {"id": "1", "name": name, "type": 1, "options": given}
        return await self.discord.interact(self, 2, data)

    def press(self, message, label=None, custom_id=None):
        """The button is read now, even if the press is awaited later."""
        data = {"custom_id": custom_id or message.buttons[label], "component_type": 2}
        return self.discord.interact(self, 3, data, message)

    async def submit(self, message, modal, typed):
        box = {"type": 18, "component": {"type": 4, "custom_id": "bet", "value": typed}}
        data = {"custom_id": modal.data["custom_id"], "components": [box]}
        return await self.discord.interact(self, 5, data, message)


class StandIn:
    def __init__(self, shard_count, validate):
        self.gateway = Gateway(GUILDS, shard_count)
        self.url = None
        self.messages = defaultdict(dict)  # by channel, then by id; public ones only
        self.requests = Counter()
        self.problems = []
        self.trouble = None  # an async function of the request's kind, run before it is applied
        self._validate = validate
        self._ids = count(1 << 50)
        self._interactions = {}
        self._commands = []

    async def interact(self, visitor, kind, data, message=None):
        """The bot's first answer, or None if there was none in time."""
        session = self.gateway.sessions.get(self.gateway.shard_of(visitor.guild_id))
        if session is None:
            return None
        number, loop = next(self._ids), asyncio.get_running_loop()
        pending = _Interaction(visitor.channel_id, message, loop.create_future())
        self._interactions[f"t{number}"] = pending
        loop.call_later(60, self._interactions.pop, f"t{number}")
        user = {
            "id": str(visitor.id),
            "username": visitor.name,
            "discriminator": "0",
            "avatar": None,
        }
        payload = {
            "id": str(number),
            "application_id": str(APPLICATION_ID),
            "type": kind,
            "token": f"t{number}",
            "version": 1,
            "data": data,
            "guild_id": str(visitor.guild_id),
            "channel": {"id": str(visitor.channel_id), "type": 0, "name": "c", "position": 0},
            "member": {"user": user, "roles": [], "flags": 0, "permissions": visitor.permissions},
            "app_permissions": str(1 << 14 | 1 << 15),
            "attachment_size_limit": 10 << 20,
            **({"message": message.payload()} if message else {}),
        }
        await session.dispatch("INTERACTION_CREATE", payload)
        await asyncio.wait([pending.answer], timeout=ANSWER_SECONDS)
        return None if pending.answer.cancel() else pending.answer.result()

    def routes(self):
        message = "/channels/{channel}/messages/{message}"
        commands = "/applications/{application}/commands"
        routes = (
            ("GET", "/users/@me", "login", lambda *_: BOT_USER),
            ("GET", "/oauth2/applications/@me", "login", self._application),
            ("GET", "/gateway/bot", "login", self._gateway_info),
            ("GET", commands, "commands", lambda *_: self._commands),
            ("PUT", commands, "sync", self._sync),
            ("POST", "/interactions/{id}/{token}/callback", "callback", self._callback),
            ("POST", "/webhooks/{application}/{token}", "webhook", self._follow_up),
            (
                "PATCH",
                "/webhooks/{application}/{token}/messages/@original",
                "webhook",
                self._follow_up,
            ),
            ("POST", "/channels/{channel}/messages", "send", self._send),
            ("PATCH", message, "edit", self._edit),
            ("DELETE", message, "delete", self._delete),
        )
        return [
            web.get("/gateway", self.gateway.serve),
            *(web.route(m, f"/api{path}", self._handler(kind, do)) for m, path, kind, do in routes),
        ]

    def _handler(self, kind, apply):
        async def handle(request):
            self.requests[kind] += 1
            try:
                body = await _body(request)
                path = request.path.removeprefix("/api")
                if self._validate and (problem := schema_problem(request.method, path, body)):
                    self.problems.append(problem)
                if kind == "login" and request.headers["Authorization"] != f"Bot {TOKEN}":
                    raise Failure(401)
                if self.trouble:
                    await self.trouble(kind, request.match_info)
                return _json(apply(request.match_info, body))
            except Failure as failure:
                error = {"code": failure.code, "message": "stand-in", "retry_after": 0.2}
                return _json(error, failure.status)
            except ConnectionError:
                return _json({}, 400)  # the bot was killed in mid-request

        return handle

    def _application(self, *_):
        about = {"name": "Blackjack", "description": "", "icon": None, "verify_key": "", "flags": 0}
        switches = {"bot_public": True, "bot_require_code_grant": False}
        return {"id": str(APPLICATION_ID), "owner": BOT_USER, **about, **switches}

    def _gateway_info(self, *_):
        limit = {"total": 1_000, "remaining": 1_000, "reset_after": 0, "max_concurrency": 1}
        shards = self.gateway.shard_count
        return {"url": self.gateway.url, "shards": shards, "session_start_limit": limit}

    def _sync(self, _, body):
        self._commands = [each | {"id": "1", "application_id": "900"} for each in body]
        return self._commands

    def _callback(self, where, body):
        pending = self._interactions.get(where["token"])
        if pending is None or pending.answer.cancelled():
            raise Failure(404, 10062)
        if pending.answer.done():
            raise Failure(400, 40060)
        kind, data = body["type"], body.get("data") or {}
        if kind in (_NEW_MESSAGE, _DEFERRED):
            pending.message = self._create(pending.channel_id, data)
        elif kind == _UPDATE:
            pending.message.apply(data)
        message = pending.message if kind in (_NEW_MESSAGE, _DEFERRED, _UPDATE) else None
        pending.answer.set_result(
            Answer(kind, data, message, time.perf_counter() - pending.sent_at)
        )
        response = {"interaction": {"id": where["id"], "type": 3}}
        if message:
            response["interaction"]["response_message_id"] = str(message.id)
            response["resource"] = {"type": kind, "message": message.payload()}
        return response

    def _follow_up(self, where, body):
        pending = self._interactions.get(where["token"])
        if pending is None:
            raise Failure(404, 10015)
        if pending.message and pending.message.ephemeral:
            pending.message.apply(body)
            return pending.message.payload()
        return self._create(pending.channel_id, body).payload()

    def _send(self, where, body):
        return self._create(int(where["channel"]), body).payload()

    def _edit(self, where, body):
        message = self._find(where)
        message.apply(body)
        return message.payload()

    def _delete(self, where, _):
        message = self._find(where)
        del self.messages[message.channel_id][message.id]
        return {}

    def _find(self, where):
        message = self.messages[int(where["channel"])].get(int(where["message"]))
        if message is None:
            raise Failure(404, 10008)
        return message

    def _create(self, channel_id, body):
        message = Message(next(self._ids), channel_id, bool(body.get("flags", 0) & _EPHEMERAL))
        message.apply(body)
        if not message.ephemeral:
            self.messages[channel_id][message.id] = message
        return message


async def _body(request):
    raw = await request.read()
    if request.content_type == "multipart/form-data":
        # The first part is the JSON. A full multipart parser would cost as much as the bot does.
        raw = raw.split(b"\r\n\r\n", 1)[1].split(b"\r\n--", 1)[0]
    return json.loads(raw) if raw else None


def _json(value, status=200):
    headers = {"Content-Type": "application/json", "Via": "stand-in"}  # no charset, like Discord
    return web.Response(body=json.dumps(value).encode(), status=status, headers=headers)


@asynccontextmanager
async def stand_in(shard_count=1, validate=True):
    discord = StandIn(shard_count, validate)
    app = web.Application(client_max_size=20 << 20)
    app.add_routes(discord.routes())
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    host = f"127.0.0.1:{runner.addresses[0][1]}"
    discord.url, discord.gateway.url = f"http://{host}/api", f"ws://{host}/gateway"
    try:
        yield discord
    finally:
        await runner.cleanup()
