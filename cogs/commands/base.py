"""What the cogs share."""

from collections.abc import Callable, Coroutine
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from discord.ext import commands

from cogs.dispatch.router import Router
from cogs.services import Services


class Cog(commands.Cog):
    def __init__(self, services: Services, router: Router) -> None:
        self.services = services
        self.house = services.house
        self.router = router


P = ParamSpec("P")
C = TypeVar("C", bound=Cog)
Callback = Callable[Concatenate[C, discord.Interaction, P], Coroutine[Any, Any, None]]


def served(command: Callback[C, P]) -> Callback[C, P]:
    """Put a slash command under the router's limits and error handling."""

    @wraps(command)
    async def serve(
        cog: C, interaction: discord.Interaction, /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        await cog.router.serve(interaction, partial(command, cog, interaction, *args, **kwargs))

    return serve
