"""The timer's work in the database: its tick over all games, and the alarm of one."""

from collections.abc import Mapping
from enum import Enum, auto
from math import inf
from typing import NamedTuple

from blackjack.house.live import storage
from blackjack.house.live.clock import CHECK_SECONDS, WATCH_SECONDS
from blackjack.house.live.message import LiveMessage
from blackjack.house.transaction import Transaction
from blackjack.store.queries import due, facts, games
from blackjack.store.queries.games import Status
from blackjack.values.due import DueGame, Shown
from blackjack.values.shards import Shards

HEARTBEAT_SECONDS = 10  # while any clock runs; a crash gives back up to this much too much
CLAIM_SECONDS = 10  # a listed redraw is listed again after this, unless it has been confirmed
MAX_WAKES = 50
MAX_REDRAWS = 200
FRESH_SECONDS = 5  # after this, a confirmed message shows a deadline that is too far off the truth


class TickReport(NamedTuple):
    """What the process has seen since its last tick."""

    shards: Shards  # those that can hear Discord now
    on_time_until: float = inf  # if the tick is later than this, the process has stalled
    interrupted: frozenset[int] = frozenset()  # the shards that could not serve for a while
    unserved_since: Mapping[int, float] = {}  # by server, for members who were turned away
    shown: Mapping[int, Shown] = {}  # by game


class DueWork(NamedTuple):
    wakes: list[DueGame]
    redraws: list[DueGame]
    next_tick_at: float  # inf if nothing is pending
    at: float
    still_owed: dict[int, float]  # by server: since when, for the next tick's `unserved_since`


def tick(tx: Transaction, report: TickReport) -> DueWork:
    """Give back lost time, start the clocks that were shown, and list what is due."""
    shards, still_owed = report.shards, dict[int, float]()
    for shard_id in shards.ids:
        heartbeat = f"heartbeat {shard_id}/{shards.total}"
        if shard_id in report.interrupted or tx.now > report.on_time_until:
            last_alive = float(facts.get(tx.db, heartbeat) or 0)
            shard = Shards(shards.total, (shard_id,))
            skipped = due.credit_shard(tx.db, shard, last_alive, tx.now)
            still_owed |= dict.fromkeys(skipped, last_alive)
            due.hasten_redraws(tx.db, shard, tx.now)
        facts.put(tx.db, heartbeat, repr(tx.now))
    for guild_id, since in sorted(report.unserved_since.items()):
        if due.credit_guild(tx.db, guild_id, since, tx.now):
            still_owed[guild_id] = min(since, still_owed.get(guild_id, inf))
    fresh = {game: s for game, s in report.shown.items() if tx.now - s.at <= FRESH_SECONDS}
    due.mark_shown(tx.db, fresh, tx.now)
    wakes = due.to_wake(tx.db, shards, tx.now, MAX_WAKES)
    redraws = due.claim_redraws(tx.db, shards, tx.now, tx.now + CLAIM_SECONDS, MAX_REDRAWS)
    next_tick_at = due.earliest(tx.db, shards)
    if due.any_clock_runs(tx.db, shards):
        next_tick_at = min(next_tick_at, tx.now + HEARTBEAT_SECONDS)
    return DueWork(wakes, redraws, next_tick_at, tx.now, still_owed)


class Alarm(Enum):
    """Why a game is woken."""

    EARLY = auto()  # as its allowance asked; it must postpone the alarm
    SUMMONS = auto()  # it must name the members to mention, and change nothing
    TIME_IS_UP = auto()
    PAUSE_IS_OVER = auto()  # its message could not be shown for a day


def ring(tx: Transaction, message: LiveMessage) -> Alarm | None:
    """Return the alarm that the game must act on. Any other is dealt with here."""
    clock = message.clock
    if tx.now < clock.wake_at:  # a press got there first
        return None
    if message.status is Status.CLOSED:  # a day ago, and its message still cannot say so
        games.remove(tx.db, message.game_id)
        return None
    if message.status is Status.SET_ASIDE:  # and it can be read again
        return Alarm.TIME_IS_UP
    if clock.can_stop and not clock.is_running:
        return Alarm.PAUSE_IS_OVER
    if clock.can_stop and clock.downtime:
        clock.give_back_downtime(tx.now, message.version + 1)
    elif not clock.after_alarm:
        return Alarm.TIME_IS_UP
    elif clock.is_watched:
        clock.postpone_alarm(WATCH_SECONDS)
        storage.save(tx, message)
        return Alarm.SUMMONS if clock.owes_a_summons else None
    elif clock.after_alarm > CHECK_SECONDS:
        return Alarm.EARLY
    else:
        clock.await_last_check(tx.now, message.version + 1)  # the redraw that follows the save
    storage.save(tx, message)
    return None
