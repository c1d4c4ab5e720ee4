"""What the families of commands share."""

from collections.abc import Callable, Coroutine
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from blackjack.engine.rules import Rules
from blackjack.house import games
from blackjack.house.admin import settings
from blackjack.house.learning.reference import NotWorkedOut, Reference
from blackjack.house.live.requests import Press
from blackjack.house.transaction import Transaction
from blackjack.settings import Settings

from ..delivery.display import Display
from ..delivery.drawing import Send
from ..dispatch import replies
from ..dispatch.interactions import channel_of, guild_of, language_of, may_attach, server_locale_of
from ..dispatch.router import Router
from ..services import Services
from ..views.language import Language
from ..views.payload import Payload

P = ParamSpec("P")
T = TypeVar("T")


class Cog(commands.Cog):
    """Some commands, and their buttons.

    Only the commands are added to the bot, so that no cog's name can clash with a host's.
    """

    def __init__(
        self, services: Services, router: Router, display: Display, operator_settings: Settings
    ) -> None:
        self.operator_settings = operator_settings
        self.services = services
        self.house = services.house
        self.router = router
        self.display = display
        self.set_up()

    def set_up(self) -> None:
        """Route this cog's buttons."""

    async def cog_app_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        await self.router.command_failed(interaction, error)

    async def run_with_coach(
        self,
        interaction: discord.Interaction,
        operation: Callable[Concatenate[Transaction, Reference, P], T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Run an operation, and again once the coach has worked out whatever it lacks."""
        coach, guild_id = self.services.coach, guild_of(interaction)
        reference = Reference(dict(coach.syllabuses))  # the coach may drop one while this is queued
        while True:
            try:
                return await self.house.run(guild_id, operation, reference, *args, **kwargs)
            except NotWorkedOut as lacking:
                subject = lacking.subject
            if isinstance(subject, Rules):
                reference.syllabuses[subject] = await coach.learn(subject)
            else:
                (reference.other_hands[subject],) = await coach.judge([subject])

    async def resume_if_paused(self, interaction: discord.Interaction, press: Press) -> None:
        """Redraw a paused game in answer to a press, whose private answer then follows."""
        resuming = self.house.run(guild_of(interaction), games.resume_if_paused, press)
        await self.display.update(interaction, press.game_id, resuming)

    async def public_language(self, interaction: discord.Interaction) -> Language:
        """The language of a public answer: the server's if it has one, or else the member's."""
        options = await self.house.run(guild_of(interaction), settings.current_options)
        return language_of(interaction, options.language or server_locale_of(interaction))

    async def show_privately(self, interaction: discord.Interaction, payload: Payload) -> None:
        await self.show_anew(interaction, payload, is_private=True)

    async def show_anew(
        self, interaction: discord.Interaction, payload: Payload, *, is_private: bool
    ) -> None:
        async def send(view: discord.ui.LayoutView, files: list[discord.File]) -> None:
            await replies.send(interaction, is_private=is_private, view=view, files=files)

        await self._show(interaction, payload, send)

    async def show_in_place(self, interaction: discord.Interaction, payload: Payload) -> None:
        async def send(view: discord.ui.LayoutView, files: list[discord.File]) -> None:
            await replies.rewrite(interaction, view=view, attachments=files)

        await self._show(interaction, payload, send)

    async def _show(
        self, interaction: discord.Interaction, payload: Payload, send: Send[None]
    ) -> None:
        if not may_attach(interaction):
            payload = payload._replace(picture=None)
        drawings = self.display.drawings
        await drawings.send(drawings.draw(channel_of(interaction), payload), send)


C = TypeVar("C", bound=Cog)
Callback = Callable[Concatenate[C, discord.Interaction, P], Coroutine[Any, Any, None]]


def for_servers(command: T) -> T:
    """Offer a command only in servers that have installed the app."""
    in_servers = app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    return in_servers(app_commands.allowed_installs(guilds=True, users=False)(command))


def served(command: Callback[C, P]) -> Callback[C, P]:
    """Put a slash command under the router's limits and error handling."""

    @wraps(command)
    async def serve(
        cog: C, interaction: discord.Interaction, /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        await cog.router.serve(interaction, partial(command, cog, interaction, *args, **kwargs))

    return serve
