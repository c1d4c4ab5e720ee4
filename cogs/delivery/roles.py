"""Giving bought roles, and taking them back. `house/chips/purchases.py` has the protocol."""

import asyncio
import logging
from enum import Enum, auto
from typing import NamedTuple
from weakref import WeakValueDictionary

import discord

from blackjack.house.chips import purchases
from blackjack.house.transaction import House
from blackjack.values.reward import RoleOf
from blackjack.values.shards import NO_GUILD, Shards

from ..dispatch.failures import DISCORD_FAILURES, describe, is_refusal
from ..dispatch.roles import role_problem
from .requests import Requests

log = logging.getLogger(__name__)

_GONE = (10007, 10011, 10013)  # the member, the role or the user


class Outcome(Enum):
    GIVEN = auto()
    REFUNDED = auto()
    WAITING = auto()  # for Discord; it is tried again


class Settled(NamedTuple):
    outcome: Outcome
    ends_at: float | None = None


class Roles:
    def __init__(self, client: discord.Client, house: House, requests: Requests) -> None:
        self._client, self._house, self._requests = client, house, requests
        self._turns = WeakValueDictionary[RoleOf, asyncio.Lock]()

    async def settle_what_is_due(self, shards: Shards) -> None:
        for of in await self._house.apart("schedule").run(NO_GUILD, purchases.due, shards):
            await self._requests.wait_for_turn(of.guild_id)
            await self.settle(of)

    async def settle(self, of: RoleOf) -> Settled:
        """Give the role or take it back, whichever is due. One at a time, so neither overtakes."""
        async with self._turns.setdefault(of, asyncio.Lock()):
            bought = await self._house.run(of.guild_id, purchases.unfinished, of)
            try:
                if bought and bought.paid:
                    return await self._give(of)
                if bought:
                    await self._take_back(of)
            except DISCORD_FAILURES as error:
                log.warning(
                    "Could not change a role in server %d: %s", of.guild_id, describe(error)
                )
                was_refused = is_refusal(error)
                await self._house.run(of.guild_id, purchases.try_again, of, was_refused=was_refused)
            return Settled(Outcome.WAITING)

    async def _give(self, of: RoleOf) -> Settled:
        # An earlier try may have worked, though its answer was lost. So a refusal proves nothing.
        if await self._was_put(of) or await self._has_role(of):
            return Settled(Outcome.GIVEN, await self._house.run(of.guild_id, purchases.given, of))
        await self._house.run(of.guild_id, purchases.refund, of)
        return Settled(Outcome.REFUNDED)

    async def _was_put(self, of: RoleOf) -> bool:
        if role_problem(self._client.get_guild(of.guild_id), of.role_id):
            return False
        try:
            await self._requests.once(of.guild_id, "PUT", _path(of))
        except discord.HTTPException as error:
            if not is_refusal(error):
                raise
            return False
        return True

    async def _has_role(self, of: RoleOf) -> bool:
        try:
            member = await self._requests.once(of.guild_id, "GET", _path(of).partition("/roles")[0])
        except discord.HTTPException as error:
            if error.code not in _GONE:
                raise
            return False
        return str(of.role_id) in member["roles"]

    async def _take_back(self, of: RoleOf) -> None:
        try:
            await self._requests.once(of.guild_id, "DELETE", _path(of))
        except discord.HTTPException as error:
            if error.code not in _GONE:
                raise
        await self._house.run(of.guild_id, purchases.taken_back, of)


def _path(of: RoleOf) -> str:
    return f"/guilds/{of.guild_id}/members/{of.user_id}/roles/{of.role_id}"
