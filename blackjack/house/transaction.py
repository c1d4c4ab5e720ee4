"""One transaction, and the door through which the event loop asks for one."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

from blackjack.house.options import Options
from blackjack.store import Connection, guilds
from blackjack.store.accounts import Account
from blackjack.store.worker import TIMEOUT_SECONDS, Worker

P = ParamSpec("P")
T = TypeVar("T")


class Member(NamedTuple):
    id: int
    name: str
    is_moderator: bool = False


@dataclass
class Transaction:
    db: Connection
    guild_id: int
    now: float
    accounts: dict[int, Account] = field(default_factory=dict)  # those read so far, by member

    @cached_property
    def options(self) -> Options:
        return Options.from_json(json.loads(guilds.get(self.db, self.guild_id).options))


@dataclass(frozen=True)
class House:
    worker: Worker
    clock: Callable[[], float]
    seconds_allowed: float = TIMEOUT_SECONDS

    @property
    def with_long_timeout(self) -> "House":
        """The same house, for work that Discord's three seconds do not wait on."""
        return House(self.worker, self.clock, seconds_allowed=30)

    async def run(
        self,
        guild_id: int,
        operation: Callable[Concatenate[Transaction, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Run `operation` in a transaction of its own: all of it happens, or none."""
        now = self.clock()

        def work(db: Connection) -> T:
            return operation(Transaction(db, guild_id, now), *args, **kwargs)

        return await self.worker.run(guild_id, work, self.seconds_allowed)
