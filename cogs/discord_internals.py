"""The private and undocumented names of discord.py for which there is no public way.

pyproject.toml holds discord.py below 2.8 for their sake. None has a fallback, so a name that has
gone raises an error, and never switches a guard off.
"""

from typing import Any

import discord
from discord import app_commands
from discord.gateway import DiscordWebSocket
from discord.http import HTTPClient, MultipartParameters, Route, handle_message_parameters

__all__ = ["MultipartParameters", "handle_message_parameters"]


def install_owners(source: discord.Interaction | discord.MessageInteractionMetadata) -> set[int]:
    """The kinds of install that allowed an interaction. Public tests miss another member's."""
    return set(source._integration_owners)


def is_simulated(client: discord.Client) -> bool:
    """Whether a simulator such as simcord has replaced the client's way to Discord."""
    return type(client.http) is not HTTPClient


def rename(command: app_commands.Command[Any, ..., Any] | app_commands.Group, name: str) -> None:
    """Rename a command, also for a host's translator, which would be asked for the old name."""
    assert command._locale_name is not None
    command.name, command._locale_name = name, app_commands.locale_str(name)


class Gateway:
    """One shard's socket."""

    def __init__(self, client: discord.Client, shard_id: int) -> None:
        self._socket: DiscordWebSocket = client._get_websocket(shard_id=shard_id)
        self._keep_alive = self._socket._keep_alive

    @property
    def last_frame(self) -> float | None:
        """A mark that changes with each frame received, or None before the first."""
        return self._keep_alive._last_recv if self._keep_alive else None

    async def send_heartbeat(self) -> None:
        assert self._keep_alive is not None
        await self._socket.send_heartbeat(self._keep_alive.beat())


async def login_limits(client: discord.Client) -> tuple[int, Any]:
    """Ask Discord how many shards it suggests, and for its `session_start_limit`."""
    shards, _, limit = await client.http.get_bot_gateway()
    return shards, limit


def request_options(client: discord.Client, path: str) -> dict[str, Any]:
    """The address, headers and proxy with which aiohttp reaches a path as the client would."""
    http = client.http
    headers = {"User-Agent": http.user_agent}
    if not path.startswith("/webhooks/"):  # which carry their own token
        headers["Authorization"] = f"Bot {http.token}"
    return {
        "url": Route.BASE + path,
        "headers": headers,
        "proxy": http.proxy,
        "proxy_auth": http.proxy_auth,
    }


async def request_through(
    client: discord.Client, method: str, path: str, body: MultipartParameters | None
) -> Any:
    """Make a request with the client's own HTTP, which a simulator needs."""
    parts: dict[str, Any] = (
        {"files": body.files, "form": body.multipart or None, "json": body.payload} if body else {}
    )
    return await client.http.request(Route(method, path), **parts)
