"""The ways to a game's message once its interaction is answered: a token, or else the channel."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import discord

from blackjack.house.live.message import Post, Token
from blackjack.house.live.snapshot import Snapshot

from ..discord_internals import handle_message_parameters
from ..dispatch.failures import GONE, TOO_MANY_EDITS, is_refusal
from ..dispatch.replies import NO_MENTIONS
from .drawing import Drawing, Drawings
from .requests import Requests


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
    """Edits, sends and deletes posts.

    If every route is refused, the channel's refusal is raised.
    """

    def __init__(self, client: discord.Client, requests: Requests, drawings: Drawings) -> None:
        self._client = client
        self._requests = requests
        self._drawings = drawings

    async def show(
        self, game: Snapshot, drawing: Drawing, post: Post, *, may_send: bool
    ) -> Delivered | None:
        """Edit the message, or send it if it never was. None if that is needed and not allowed."""
        if message_id := await self._edit_by_token(game, drawing, post):
            return Delivered(message_id)
        if not game.has_channel:
            raise NoRouteError
        if post.id is not None:
            return Delivered(await self._edit_in_channel(drawing, post.id))
        if not may_send:
            return None
        # With the same nonce, a repeat gets the first try's message back, just as that was.
        sent_id = await self._send_drawing(
            drawing,
            "POST",
            f"/channels/{game.channel_id}/messages",
            nonce=game.game_id ^ post.key,
        )
        return Delivered(sent_id, was_edited=False)

    async def leave_behind(self, game: Snapshot, drawing: Drawing, post: Post) -> None:
        """Replace an older message with a drawing that has no buttons."""
        try:
            is_done = await self._edit_by_token(game, drawing, post)
            if not is_done and game.has_channel and post.id is not None:
                await self._edit_in_channel(drawing, post.id)
        except discord.HTTPException as error:
            if error.code != TOO_MANY_EDITS:
                raise
            await self.delete_post(game, post)

    async def delete_post(self, game: Snapshot, post: Post) -> None:
        for token in post.tokens:
            try:
                if await self._leads_to(token, game, post):
                    await self._requests.once(game.channel_id, "DELETE", self._path_of(token))
                    return
            except discord.HTTPException as error:
                if error.code in GONE or not is_refusal(error):
                    raise
        if post.id is not None and game.has_channel:
            await self.delete(game.channel_id, post.id)

    async def send(self, channel_id: int, **parts: Any) -> int:
        """Post a plain message, and return its id."""
        return await self._request(channel_id, "POST", f"/channels/{channel_id}/messages", **parts)

    async def send_or_follow_up(
        self, channel_id: int, tokens: Sequence[Token], *, nonce: int, **parts: Any
    ) -> None:
        """Post a plain message: by the first token, if the channel refuses it."""
        try:
            await self.send(channel_id, nonce=nonce, **parts)
        except discord.HTTPException as error:
            if not (tokens and is_refusal(error)):
                raise
            path = f"/webhooks/{self._client.application_id}/{tokens[0].value}"
            await self._request(channel_id, "POST", path, **parts)

    async def delete(self, channel_id: int, message_id: int) -> None:
        path = f"/channels/{channel_id}/messages/{message_id}"
        await self._requests.once(channel_id, "DELETE", path)

    async def _edit_by_token(self, game: Snapshot, drawing: Drawing, post: Post) -> int | None:
        """Try the post's tokens in turn. Return the message's id if one of them works."""
        for token in post.tokens:
            try:
                is_unsure = post.id is None and not game.is_private
                if is_unsure and not await self._leads_to(token, game, post):
                    continue
                edited_id = await self._send_drawing(drawing, "PATCH", self._path_of(token))
                if post.id in (None, edited_id):  # or else it was answered with another message
                    return edited_id
            except discord.HTTPException as error:
                if not is_refusal(error):
                    raise
        return None

    async def _edit_in_channel(self, drawing: Drawing, message_id: int) -> int:
        if self._requests.seconds_to_wait(drawing.channel_id) > 0:
            raise ChannelBusyError
        path = f"/channels/{drawing.channel_id}/messages/{message_id}"
        return await self._send_drawing(drawing, "PATCH", path)

    async def _leads_to(self, token: Token, game: Snapshot, post: Post) -> bool:
        """Whether a token's answer is this post, and not some other, such as a private error."""
        message = await self._requests.once(game.channel_id, "GET", self._path_of(token))
        if post.id is not None:
            return int(message["id"]) == post.id
        return game.is_private or not message.get("flags", 0) & discord.MessageFlags.ephemeral.flag

    async def _send_drawing(self, drawing: Drawing, method: str, path: str, **parts: Any) -> int:
        async def send(view: discord.ui.LayoutView, files: list[discord.File]) -> int:
            return await self._request(
                drawing.channel_id, method, path, view=view, attachments=files, **parts
            )

        return await self._drawings.send(drawing, send)

    async def _request(self, channel_id: int, method: str, path: str, **parts: Any) -> int:
        parts.setdefault("allowed_mentions", NO_MENTIONS)
        with handle_message_parameters(**parts) as body:
            message = await self._requests.once(channel_id, method, path, body)
        return int(message["id"])

    def _path_of(self, token: Token) -> str:
        return f"/webhooks/{self._client.application_id}/{token.value}/messages/@original"
