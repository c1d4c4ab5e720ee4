"""One transaction, and the door through which the event loop asks for one."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

import msgspec

from blackjack.house.discord_clock import DiscordClock
from blackjack.house.options import Options
from blackjack.results import RoundResult
from blackjack.store import Connection
from blackjack.store.database import TIMEOUT_SECONDS
from blackjack.store.queries import facts, guilds, receipts
from blackjack.store.schema import AnyRow
from blackjack.store.worker import Worker
from blackjack.values.account import Account

P = ParamSpec("P")
T = TypeVar("T")


class AlreadyServed(Exception):  # noqa: N818
    """The interaction has taken effect before, here or in another process."""


class Member(NamedTuple):
    id: int
    name: str
    is_moderator: bool = False


@lru_cache(maxsize=256)  # most servers have the same, and they are frozen
def _decode_options(stored: str) -> Options:
    return msgspec.json.decode(stored, type=Options)


@dataclass
class News:
    """What a transaction has done that the rest of the bot acts on."""

    changed_games: set[int] = field(default_factory=set)
    results: list[RoundResult] = field(default_factory=list)


@dataclass
class Transaction:
    db: Connection
    guild_id: int
    now: float  # by this machine's clock
    discord_time: float = 0.0  # exact when serving an interaction, and otherwise maybe behind
    accounts: dict[int, Account] = field(default_factory=dict)  # those read so far, by member
    news: News = field(default_factory=News)

    @property
    def surely_past(self) -> float:
        """The latest time that both clocks have reached. Nothing is deleted by a later one."""
        return min(self.now, self.discord_time)

    @cached_property
    def guild(self) -> AnyRow:
        """A row with the server's `options`, `resets` and `reset_to`."""
        return guilds.get(self.db, self.guild_id)

    @cached_property
    def options(self) -> Options:
        return _decode_options(self.guild.options)

    @cached_property
    def digest_key(self) -> bytes:
        """The secret that keys the hashes of members' ids."""
        key = facts.get(self.db, "tombstone key")
        assert key is not None
        return key.encode()

    def in_guild(self, guild_id: int) -> "Transaction":
        """The same transaction, for work in another server whose lock it holds."""
        return Transaction(self.db, guild_id, self.now, self.discord_time, news=self.news)


@dataclass
class Listener:
    """Is told each transaction's `News`, on the event loop."""

    on_change: Callable[[], None] = lambda: None  # a game may have changed
    on_result: Callable[[RoundResult], None] = lambda _: None  # and has been committed


@dataclass(frozen=True)
class House:
    worker: Worker
    clock: Callable[[], float]
    discord_clock: DiscordClock
    is_new: bool = False  # its database was made by this start
    listener: Listener = field(default_factory=Listener)
    seconds_allowed: float = TIMEOUT_SECONDS
    interaction_id: int | None = None
    own_turn: str | None = None

    @property
    def may_be_shared(self) -> bool:
        """Whether other processes can use the same database, as on PostgreSQL."""
        return self.worker.database.path is None

    def within(self, seconds: float) -> "House":
        """The same house, but it gives a transaction up after so many seconds."""
        return replace(self, seconds_allowed=seconds)

    def once_for(self, interaction_id: int) -> "House":
        """The same house, for a command that must not take effect twice."""
        return replace(self, interaction_id=interaction_id)

    def apart(self, name: str) -> "House":
        """The same house, for background work that waits only for other work of that name."""
        return replace(self, own_turn=name)

    async def run(
        self,
        guild_id: int,
        operation: Callable[Concatenate[Transaction, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Run `operation` in a transaction of its own: all of it happens, or none."""
        now, discord_time, news = self.clock(), self.discord_clock(), News()

        def work(db: Connection) -> T:
            if self.interaction_id and not receipts.add(db, self.interaction_id, now):
                raise AlreadyServed
            return operation(
                Transaction(db, guild_id, now, discord_time, news=news), *args, **kwargs
            )

        def tell_listener(is_committed: bool) -> None:
            if news.changed_games:
                self.listener.on_change()
            for result in news.results if is_committed else ():
                self.listener.on_result(result)

        turn = self.own_turn or guild_id
        return await self.worker.run(turn, work, self.seconds_allowed, when_done=tell_listener)
