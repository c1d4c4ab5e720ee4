"""The ways to a game's message once its interaction is answered: a token, or else the channel."""

from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

import discord
from discord.http import MultipartParameters, Route, handle_message_parameters

from blackjack.house.games.posts import Post, Token
from blackjack.house.games.snapshot import Snapshot
from cogs.delivery.drawing import Drawing, Drawings
from cogs.delivery.requests import Requests
from cogs.dispatch.failures import TOO_MANY_EDITS, is_refusal

_Attempt = Callable[[Route], Awaitable[int]]


class ChannelBusyError(Exception):
    """The channel's rate limit is used up, so nothing was sent."""


class NoRouteError(Exception):
    """The message can be reached only by a token, and none works."""


class Delivered(NamedTuple):
    message_id: int
    was_edited: bool = True  # or else it was sent, perhaps by an earlier try with an older state


def mentioning(member_ids: Iterable[int]) -> discord.AllowedMentions:
    mentions = discord.AllowedMentions.none()
    mentions.users = [discord.Object(member_id) for member_id in member_ids] or False
    return mentions


class Routes:
    """Each method raises the channel's refusal if every route is refused."""

    def __init__(self, client: discord.Client, requests: Requests, drawings: Drawings) -> None:
        self._client = client
        self._requests = requests
        self._drawings = drawings
        self._misleading: deque[Token] = deque(maxlen=100)

    async def show(
        self, game: Snapshot, drawing: Drawing, post: Post, *, may_send: bool
    ) -> Delivered | None:
        """Edit the message, or send it if it never was. None if that is needed and not allowed."""
        attempt = partial(self._send_drawing, drawing)
        if message_id := await self._by_token(game, post, attempt):
            return Delivered(message_id)
        if not game.has_channel:
            raise NoRouteError
        if post.id is not None:
            return Delivered(await attempt(self._edit_route(game.channel_id, post.id)))
        if not may_send:
            return None
        # With the same nonce, a repeat gets the first try's message back, just as that was.
        route = Route("POST", "/channels/{channel_id}/messages", channel_id=game.channel_id)
        nonce = game.game_id ^ post.key
        return Delivered(await self._send_drawing(drawing, route, nonce=nonce), was_edited=False)

    async def retire(self, game: Snapshot, drawing: Drawing, post: Post) -> None:
        """Replace an older message with something that has no buttons."""
        attempt = partial(self._send_drawing, drawing)
        try:
            is_done = await self._by_token(game, post, attempt)
            if not is_done and game.has_channel and post.id is not None:
                await attempt(self._edit_route(game.channel_id, post.id))
        except discord.HTTPException as error:
            if error.code != TOO_MANY_EDITS or post.id is None or not game.has_channel:
                raise
            await self.delete(game.channel_id, post.id)

    async def send(self, channel_id: int, nonce: int, **parts: Any) -> int:
        route = Route("POST", "/channels/{channel_id}/messages", channel_id=channel_id)
        return await self._request(channel_id, route, nonce=nonce, **parts)

    async def delete(self, channel_id: int, message_id: int) -> None:
        await self._requests.once(
            channel_id, self._client.http.delete_message(channel_id, message_id)
        )

    async def _by_token(self, game: Snapshot, post: Post, attempt: _Attempt) -> int | None:
        for token in post.tokens:
            if token in self._misleading:
                continue
            try:
                is_unsure = post.id is None and not game.is_private
                if is_unsure and await self._was_answered_privately(game.channel_id, token):
                    continue
                edited_id = await attempt(self._token_route("PATCH", token))
                if post.id in (None, edited_id):
                    return edited_id
                self._misleading.append(token)  # its interaction was answered privately after all
            except discord.HTTPException as error:
                if not is_refusal(error):
                    raise
        return None

    async def _was_answered_privately(self, channel_id: int, token: Token) -> bool:
        """As a command is whose commit was not confirmed in time. That answer is no table."""
        fetch = self._client.http.request(self._token_route("GET", token))
        message = await self._requests.once(channel_id, fetch)
        return bool(message.get("flags", 0) & discord.MessageFlags.ephemeral.flag)

    async def _send_drawing(self, drawing: Drawing, route: Route, nonce: int | None = None) -> int:
        async def send(view: discord.ui.LayoutView, files: list[discord.File]) -> int:
            parts: dict[str, Any] = {"view": view, "attachments": files}
            if route.method == "PATCH":
                parts["content"] = None  # which converts a message from before Components V2
            else:
                parts["allowed_mentions"] = mentioning(drawing.payload.mentions)
            return await self._request(drawing.channel_id, route, nonce=nonce, **parts)

        return await self._drawings.send(drawing, send)

    async def _request(self, channel_id: int, route: Route, **parts: Any) -> int:
        parts.setdefault("allowed_mentions", discord.AllowedMentions.none())
        with handle_message_parameters(**parts) as body:
            message = await self._requests.once(channel_id, self._call(route, body))
        return int(message["id"])

    async def _call(self, route: Route, body: MultipartParameters) -> Any:
        if body.files:
            return await self._client.http.request(route, files=body.files, form=body.multipart)
        return await self._client.http.request(route, json=body.payload)

    def _token_route(self, method: str, token: Token) -> Route:
        path = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"
        application_id = self._client.application_id
        return Route(method, path, webhook_id=application_id, webhook_token=token.value)

    def _edit_route(self, channel_id: int, message_id: int) -> Route:
        if self._requests.seconds_to_wait(channel_id) > 0:
            raise ChannelBusyError
        path = "/channels/{channel_id}/messages/{message_id}"
        return Route("PATCH", path, channel_id=channel_id, message_id=message_id)
