"""The one cog that a bot gets, and the calls that a host may make on it."""

import asyncio
import logging
from contextlib import AsyncExitStack
from decimal import Decimal

from discord.ext import commands

from blackjack.engine.chips import TENTHS, in_chips
from blackjack.house.chips import adjustments
from blackjack.house.transaction import House
from blackjack.settings import Settings, load_extension_settings
from blackjack.settings.sources import EXTENSION_NAMES, misspelling_warnings

from .casino import AnyBot, Casino, open_casino

log = logging.getLogger(__name__)

MAX_KEY_LENGTH = 200


class Blackjack(commands.Cog):
    """Blackjack, for play chips."""

    casino: Casino

    def __init__(self, bot: AnyBot, settings: Settings) -> None:
        self._bot = bot
        self._settings = settings
        self._open = AsyncExitStack()
        self._giving_up: asyncio.Task[None] | None = None

    async def balance(self, guild_id: int, member_id: int) -> Decimal:
        """The chips that a member could bet now in that server."""
        _require_ids(guild_id, member_id)
        house = self._house
        return in_chips(await house.run(guild_id, adjustments.balance, member_id))

    async def adjust(
        self, guild_id: int, member_id: int, chips: int | Decimal, *, key: str
    ) -> Decimal:
        """Give a member chips, or take them if `chips` is negative, and return the balance.

        A repeat with the same `key` changes nothing, so repeat it after a crash or a
        `DatabaseUnavailableError`. Raises `NotEnoughChipsError`, or `ValueError` for bad arguments.
        """
        _require_ids(guild_id, member_id)
        if not (isinstance(key, str) and 0 < len(key) <= MAX_KEY_LENGTH):
            raise ValueError(f"key must be a string of 1 to {MAX_KEY_LENGTH} characters")
        house, amount = self._house, _in_tenths(chips)
        return in_chips(await house.run(guild_id, adjustments.adjust, member_id, amount, key))

    async def cog_load(self) -> None:
        async with AsyncExitStack() as stack:
            self.casino = await open_casino(stack, self._bot, self._settings, self._give_up)
            self._open = stack.pop_all()

    async def cog_unload(self) -> None:
        await self._open.aclose()

    @property
    def _house(self) -> House:
        if self._bot.get_cog(self.qualified_name) is not self:
            raise RuntimeError('this cog has been unloaded: call bot.get_cog("Blackjack") again')
        return self.casino.services.house

    def _give_up(self, error: Exception) -> None:
        async def unload() -> None:
            await self._bot.remove_cog(self.qualified_name)
            self._bot.dispatch("blackjack_failure", error)

        log.error("Blackjack has stopped: %s", error)
        self._giving_up = self._giving_up or asyncio.create_task(unload())


async def setup(bot: AnyBot) -> None:
    """Add blackjack to a bot. The standalone bot brings settings of its own."""
    settings = getattr(bot, "blackjack_settings", None)
    if settings is None:
        settings = load_extension_settings()
        for warning in misspelling_warnings(EXTENSION_NAMES):
            log.warning(warning)
    await bot.add_cog(Blackjack(bot, settings))


def _require_ids(*ids: object) -> None:
    if not all(isinstance(each, int) and 0 < each < 2**63 for each in ids):
        raise ValueError("guild_id and member_id must be Discord ids, as integers")


def _in_tenths(chips: object) -> int:
    if isinstance(chips, int | float | Decimal) and not isinstance(chips, bool):
        tenths = Decimal(str(chips)) * TENTHS
        if tenths.is_finite() and tenths == tenths.to_integral_value():
            return int(tenths)
    raise ValueError(f"chips must be a number with at most one decimal, not {chips!r}")
