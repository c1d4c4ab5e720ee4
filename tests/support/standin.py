"""Just enough of Discord, on loopback, to run the real bot over real sockets. It is as strict."""

import asyncio
import json
from collections import Counter, defaultdict
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import timedelta
from itertools import count

from aiohttp import web
from discord import utils

from tests.support.api_schema import schema_problem
from tests.support.components import IS_V2
from tests.support.fake_members import (
    DEFERRED_UPDATE,
    EPHEMERAL,
    GUILDS,
    NEW_MESSAGE,
    THINKING,
    UPDATE,
    Answer,
    Message,
    command_id,
)
from tests.support.gateway import APPLICATION_ID, BOT_USER, Gateway
from tests.support.rate_limits import RateLimits
from tests.support.roles import Holders

TOKEN = "standin.token.for-loopback-only"
ANSWER_SECONDS = 3
TOKEN_SECONDS = 15 * 60
NONCE_SECONDS = 120
TO_ATTACH, TO_POST = 1 << 14 | 1 << 15, 1 << 10 | 1 << 11
SECONDS_BETWEEN_PRESSES = 0.51  # of one member, as anything quicker is a double tap


class Failure(Exception):  # noqa: N818
    """Raise this from one of `StandIn`'s hooks to fail a request."""

    def __init__(self, status, code=0, retry_after=0.2):
        self.status, self.code, self.retry_after = status, code, retry_after


class Disconnect(Exception):  # noqa: N818
    """Raise this from one of `StandIn`'s hooks to close the connection without a reply."""


@dataclass
class _Interaction:
    id: int
    channel_id: int
    pressed: Message | None
    answer: asyncio.Future
    sent_at: float
    member_id: int
    owners: dict
    original: Message | None = None  # what its token can edit


class StandIn:
    def __init__(self, shard_count, validate):
        self.gateway = Gateway(GUILDS, shard_count)
        self.url = None
        self.messages = defaultdict(dict)  # by channel, then by id; public ones only
        self.private = []  # the other messages, oldest first
        self.requests = Counter()
        self.rate_limited = 0
        self.problems = []
        self.closed_channels = set()  # where the bot has no access, and only tokens work
        self.refuses_files = False
        self.seconds_behind = 0  # the bot's clock, as when that is set wrong
        self.logins = {"remaining": 1_000, "reset_after": 0}
        self.is_blocking = False  # as Cloudflare does, with a web page
        self.private_channels = set()  # where Discord forces every answer to be private
        self.automod_channels = set()  # where it blocks every edit of a public message
        self.shows_user_installs = self.takes_user_installs = False  # as set in the Portal
        # Async functions of a request's kind and address, run before and after it is applied.
        self.trouble = self.trouble_afterwards = None
        self.on_change = lambda message: None
        self.last_interaction = self.last_body = None
        self.validates = validate
        self.paces_presses = True
        self._free_at = {}  # by member
        self._ids = count()
        self._interactions = {}
        self._nonces = {}
        self._limits = RateLimits()
        self.commands = []
        self.holders = Holders()
        self._uploads = []

    def upload(self, data):
        """Keep a member's file, and return it as an attachment."""
        self._uploads.append(data)
        number = len(self._uploads)
        url = f"{self.url}/uploads/{number}"
        return {"id": str(number), "filename": "f", "size": len(data), "url": url, "proxy_url": url}

    async def _download(self, request):
        return web.Response(body=self._uploads[int(request.match_info["number"]) - 1])

    async def interact(self, member, kind, data, message=None):
        """The bot's first answer, or None if there was none in time."""
        if message and self.paces_presses:
            await asyncio.sleep(self._free_at.get(member.id, 0) - _now())
        session = self.gateway.sessions.get(self.gateway.shard_of(member.guild_id))
        if session is None:
            return None
        number, loop = self._new_id(), asyncio.get_running_loop()
        token = f"secret-{number}"
        pending = _Interaction(
            number,
            member.channel_id,
            message,
            loop.create_future(),
            _now(),
            member.id,
            member.owners,
        )
        self._interactions[token] = pending
        self.last_interaction = {
            "id": str(number),
            "application_id": str(APPLICATION_ID),
            "type": kind,
            "token": token,
            "version": 1,
            "data": data,
            "app_permissions": str(
                TO_ATTACH | TO_POST * (member.channel_id not in self.closed_channels)
            ),
            "attachment_size_limit": 10 << 20,
            **member.whereabouts,
            **({"message": message.payload()} if message else {}),
        }
        await session.dispatch("INTERACTION_CREATE", self.last_interaction)
        await asyncio.wait([pending.answer], timeout=ANSWER_SECONDS)
        if message:
            self._free_at[member.id] = _now() + SECONDS_BETWEEN_PRESSES
        return None if pending.answer.cancel() else pending.answer.result()

    def _new_id(self):
        at = utils.utcnow() - timedelta(seconds=self.seconds_behind)
        return utils.time_snowflake(at) + next(self._ids) % (1 << 22)

    def delete(self, message):
        """As a moderator would."""
        self.messages[message.channel_id].pop(message.id, None)
        self.private = [each for each in self.private if each is not message]
        message.is_deleted = True

    def target_of(self, where):
        """The message that a request would change, if there is one."""
        if "message" in where:
            return self.messages[int(where["channel"])].get(int(where["message"]))
        pending = self._interactions.get(where.get("token"))
        return pending and (pending.original or pending.pressed)

    def routes(self):
        message = "/channels/{channel}/messages/{message}"
        original = "/webhooks/{application}/{token}/messages/@original"
        commands = "/applications/{application}/commands"
        routes = (
            ("GET", "/users/@me", "login", lambda *_: BOT_USER),
            ("GET", "/oauth2/applications/@me", "login", self._application),
            ("GET", "/gateway/bot", "login", self._gateway_info),
            ("GET", commands, "commands", lambda *_: self.commands),
            ("PUT", commands, "sync", self._sync),
            ("POST", "/interactions/{id}/{token}/callback", "callback", self._callback),
            ("POST", "/webhooks/{application}/{token}", "follow-up", self._follow_up),
            ("GET", original, "fetch", lambda where, _: self._original(where).payload()),
            ("PATCH", original, "original", self._edit_original),
            ("DELETE", original, "delete original", self._delete_original),
            ("POST", "/channels/{channel}/messages", "send", self._send),
            ("PATCH", message, "edit", self._edit),
            ("DELETE", message, "delete", self._delete),
            *self.holders.routes(),
        )
        return [
            web.get("/gateway", self.gateway.serve),
            web.get("/api/uploads/{number}", self._download),
            *(web.route(m, f"/api{path}", self._handler(kind, do)) for m, path, kind, do in routes),
        ]

    def _handler(self, kind, apply):
        async def handle(request):
            self.requests[kind] += 1
            if self.is_blocking:
                page, wait = "<html>\n<p>Error 1015</p>\n</html>", {"Retry-After": "3187"}
                return web.Response(text=page, content_type="text/html", status=429, headers=wait)
            where = request.match_info
            headers, too_many = self._limits.take(kind, where)
            try:
                body = await _body(request)
                if too_many:
                    self.rate_limited += 1
                    return _json({"code": 0, "message": "rate limited", **too_many}, 429, headers)
                if self.trouble:
                    await self.trouble(kind, where)
                self._check(request, kind, body)
                result, self.last_body = apply(where, body), body
                if self.trouble_afterwards:
                    await self.trouble_afterwards(kind, where)
                return _json(result, headers=headers)
            except Failure as failure:
                error = {"code": failure.code, "message": "no", "retry_after": failure.retry_after}
                return _json(error, failure.status, headers)
            except (Disconnect, ConnectionError):  # the second if the bot dies in mid-request
                if request.transport:
                    request.transport.close()
                return _json({}, 400)

        return handle

    def _check(self, request, kind, body):
        path = request.path.removeprefix("/api")
        if self.validates and (problem := schema_problem(request.method, path, body)):
            self.problems.append(problem)
        if kind == "login" and request.headers["Authorization"] != f"Bot {TOKEN}":
            raise Failure(401)
        if int(request.match_info.get("channel", 0)) in self.closed_channels:
            raise Failure(403, 50001)
        if self.refuses_files and request.content_type == "multipart/form-data":
            raise Failure(403, 400001)

    def _application(self, *_):
        about = {"name": "Blackjack", "description": "", "icon": None, "verify_key": "", "flags": 0}
        switches = {"bot_public": True, "bot_require_code_grant": False}
        installs = {"0": {}, "1": {}} if self.shows_user_installs else {"0": {}}
        about["integration_types_config"] = installs
        return {"id": str(APPLICATION_ID), "owner": BOT_USER, **about, **switches}

    def _gateway_info(self, *_):
        limit = {"total": 1_000, "max_concurrency": 1, **self.logins}
        shards = self.gateway.shard_count
        return {"url": self.gateway.url, "shards": shards, "session_start_limit": limit}

    def _sync(self, _, body):
        if not self.takes_user_installs and any(
            1 in (each["integration_types"] or ()) for each in body
        ):
            raise Failure(400, 50035)
        self.commands = [
            each | {"id": command_id(each["name"]), "application_id": "900"} for each in body
        ]
        return self.commands

    def _callback(self, where, body):
        pending = self._interactions[where["token"]]
        if pending.answer.cancelled():
            raise Failure(404, 10062)
        if pending.answer.done():
            raise Failure(400, 40060)
        kind, data = body["type"], body.get("data") or {}
        if kind in (NEW_MESSAGE, THINKING):
            pending.original = self._create(pending.channel_id, data, pending.id)
            pending.original.for_member, pending.original.owners = pending.member_id, pending.owners
        elif kind == UPDATE:
            pending.original = self._amend(self._if_there(pending.pressed), data)
        elif kind == DEFERRED_UPDATE:
            pending.original = pending.pressed
        pending.answer.set_result(Answer(kind, data, pending.original, _now() - pending.sent_at))
        response = {"interaction": {"id": where["id"], "type": 3}}
        if pending.original:
            response["interaction"]["response_message_id"] = str(pending.original.id)
            response["interaction"]["response_message_ephemeral"] = pending.original.ephemeral
        if kind in (NEW_MESSAGE, UPDATE):
            response["resource"] = {"type": kind, "message": pending.original.payload()}
        return response

    def _answered(self, where):
        pending = self._interactions.get(where["token"])
        if pending and _now() - pending.sent_at > TOKEN_SECONDS:
            raise Failure(401, 50027)
        if pending is None or not pending.answer.done() or pending.answer.cancelled():
            raise Failure(404, 10015)
        return pending

    def _original(self, where):
        return self._if_there(self._answered(where).original)

    def _edit_original(self, where, body):
        return self._amend(self._original(where), body).payload()

    def _delete_original(self, where, _):
        self.delete(self._original(where))
        return {}

    def _follow_up(self, where, body):
        pending = self._answered(where)
        message = self._create(pending.channel_id, body, pending.id)
        message.for_member, message.owners = pending.member_id, pending.owners
        return message.payload()

    def _send(self, where, body):
        message, sent_at = self._nonces.get(body["nonce"], (None, 0))
        if message is None or _now() - sent_at > NONCE_SECONDS:
            message = self._create(int(where["channel"]), body)
            self._nonces[body["nonce"]] = (message, _now())
        return message.payload()

    def _edit(self, where, body):
        return self._change(self._if_there(self.target_of(where)), body).payload()

    def _delete(self, where, _):
        self.delete(self._if_there(self.target_of(where)))
        return {}

    def _if_there(self, message):
        if message and not message.is_deleted:
            return message
        raise Failure(404, 10008)

    def _create(self, channel_id, body, command_id=None):
        is_private = bool(body.get("flags", 0) & EPHEMERAL) or channel_id in self.private_channels
        message = Message(self._new_id(), channel_id, is_private, command_id=command_id)
        if is_private:
            self.private.append(message)
        else:
            self.messages[channel_id][message.id] = message
        return self._change(message, body)

    def _amend(self, message, body):
        if message.channel_id in self.automod_channels and not message.ephemeral:
            raise Failure(400, 200000)
        return self._change(message, body)

    def _change(self, message, body):
        if message.plain_content and "content" not in body and (body.get("flags") or 0) & IS_V2:
            raise Failure(400, 50035)  # a plain message cannot keep its text and become V2
        if (body.get("content") or body.get("components")) and body.get("allowed_mentions", {}).get(
            "parse"
        ) != []:
            self.problems.append(f"a name could ping somebody: {body}")
        message.apply(body)
        if problem := message.problem:
            self.problems.append(f"{problem}: {message.content}")
        self.on_change(message)
        return message


def _now():
    return asyncio.get_running_loop().time()


async def _body(request):
    raw = await request.read()
    if request.content_type == "multipart/form-data":
        # The first part is the JSON. A full multipart parser would cost as much as the bot does.
        raw = raw.split(b"\r\n\r\n", 1)[1].split(b"\r\n--", 1)[0]
    return json.loads(raw) if raw else None


def _json(value, status=200, headers=()):
    headers = dict(headers) | {"Content-Type": "application/json", "Via": "stand-in"}  # no charset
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
