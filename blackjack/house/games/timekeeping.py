"""The timer's round: start the clocks that were shown, give back lost time, list what is due."""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from blackjack.house.transaction import Transaction
from blackjack.store.queries import due, facts
from blackjack.values.due import DueGame, Shown
from blackjack.values.shards import Shards

HEARTBEAT_SECONDS = 10  # while any clock runs; a crash gives back up to this much too much
CLAIM_SECONDS = 10  # a listed redraw is listed again after this, unless it has been confirmed
MAX_WAKES = 50
MAX_REDRAWS = 200
FRESH_SECONDS = 5  # after this, a confirmed message shows a deadline that is too far off the truth


class Report(NamedTuple):
    """What the process has seen since its last round."""

    shards: Shards  # those that can hear Discord now
    on_time_until: float = inf  # if the round is later than this, the process has stalled
    interrupted: frozenset[int] = frozenset()  # the shards that could not serve for a while
    unserved_since: Mapping[int, float] = {}  # by server, for members who were turned away
    shown: Mapping[int, Shown] = {}  # by game


class DueWork(NamedTuple):
    wakes: list[DueGame]
    redraws: list[DueGame]
    next_round_at: float  # inf if nothing is pending
    at: float
    still_owed: dict[int, float]  # by server: since when, for the next round's `unserved_since`


def look_ahead(tx: Transaction, report: Report) -> DueWork:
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
    next_round_at = due.earliest(tx.db, shards)
    if due.any_clock_runs(tx.db, shards):
        next_round_at = min(next_round_at, tx.now + HEARTBEAT_SECONDS)
    return DueWork(wakes, redraws, next_round_at, tx.now, still_owed)
