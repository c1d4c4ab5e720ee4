"""Our slash commands in a bot's tree: their real names, and the ids that Discord gave them."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import discord
from discord import app_commands

from ..discord_internals import rename
from ..services import Services
from ..views.catalogues import language_for
from ..views.command_names import CommandNames
from ..views.language import Language
from .failures import DISCORD_FAILURES, describe
from .replies import in_time

log = logging.getLogger(__name__)

Command = app_commands.Command[Any, ..., Any] | app_commands.Group

_EVERYWHERE = 0  # in place of a server's id, for global commands


class Directory:
    def __init__(
        self, tree: app_commands.CommandTree[Any], services: Services, left_out: frozenset[str]
    ) -> None:
        self._tree = tree
        self._services = services
        self._left_out = left_out
        self._usual_names: dict[str, str] = {}  # by real name
        self._renamed: dict[str, str] = {}
        self._ids: dict[int, dict[str, int]] = {}  # by server, then as in `CommandNames`

    @contextmanager
    def offering(self, commands: Iterable[Command]) -> Iterator[None]:
        """Keep the commands in the tree, but for those left out, until the block ends."""
        try:
            for command in commands:
                if command.name not in self._left_out:
                    self._add(command)
            yield
        finally:
            for name in self._usual_names:
                self._tree.remove_command(name)

    def has(self, name: str) -> bool:
        return name in self._usual_names

    def language(self, locale: str, guild_id: int | None) -> Language:
        """A locale's language, which names the commands as they are in that server."""
        ids = self._ids.get(_EVERYWHERE, {}) | self._ids.get(guild_id or _EVERYWHERE, {})
        return language_for(locale).naming(CommandNames(self._left_out, self._renamed, ids))

    def note_command(self, data: Any) -> None:
        """Learn a used command's id. One that is new shows that the host has synced again."""
        guild_id = int(data.get("guild_id", _EVERYWHERE))
        if int(data["id"]) not in self._ids.get(guild_id, {}).values():
            self._ids.setdefault(guild_id, {}).update(self._by_path(data["name"], int(data["id"])))
            self._services.spawn(self.fetch_ids(guild_id))

    async def fetch_ids(self, guild_id: int = _EVERYWHERE) -> None:
        guild = discord.Object(guild_id) if guild_id else None
        try:
            fetched = await in_time(self._tree.fetch_commands(guild=guild))
        except DISCORD_FAILURES as error:
            log.info("Could not fetch the commands' ids: %s", describe(error))
            return
        self._ids[guild_id] = {
            path: command_id
            for each in fetched
            if each.type is discord.AppCommandType.chat_input and self.has(each.name)
            for path, command_id in self._by_path(each.name, each.id).items()
        }

    def _add(self, command: Command) -> None:
        usual = command.name
        if self._tree.get_command(usual):
            rename(command, f"blackjack-{usual}")
            self._renamed[usual] = command.name
            log.warning("This bot has a /%s, so blackjack's is /%s", usual, command.name)
        self._tree.add_command(command)
        self._usual_names[command.name] = usual

    def _by_path(self, name: str, command_id: int) -> dict[str, int]:
        """A command's id, under each path that can be run. A group alone cannot."""
        usual, command = self._usual_names[name], self._tree.get_command(name)
        if isinstance(command, app_commands.Group):
            return {f"{usual} {each.name}": command_id for each in command.commands}
        return {usual: command_id}
