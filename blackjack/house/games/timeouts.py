"""What happens when time runs out."""

from collections.abc import Mapping
from typing import NamedTuple

from blackjack.house.games import persistence, play, roster
from blackjack.house.games.deadlines import SILENT_HOST_SECONDS
from blackjack.house.games.game import Game, Seat
from blackjack.house.transaction import Transaction
from blackjack.store import due, key_values
from blackjack.store.due import DueGame, Shown
from blackjack.store.shards import Shards

HEARTBEAT_SECONDS = 10
BATCH = 100


class Reminder(NamedTuple):
    channel_id: int
    message_id: int
    member_ids: list[int]
    deadline: float
    turn: str


class DueWork(NamedTuple):
    """What falls due before the next heartbeat, earliest first."""

    wakes: list[DueGame]
    redraws: list[DueGame]
    any_games: bool


def look_ahead(
    tx: Transaction,
    shards: Shards,
    reconnected: frozenset[int],
    shown: Mapping[int, Shown],
    *,
    beat: bool,
) -> DueWork:
    """The timer's round. `reconnected` are the shards that were cut off until now."""
    due.mark_shown(tx.db, shown)
    for shard_id in shards.ids:
        heartbeat = f"heartbeat {shard_id}/{shards.total}"
        if shard_id in reconnected:
            last_alive = float(key_values.get(tx.db, heartbeat) or 0)
            due.credit_downtime(tx.db, Shards(shards.total, (shard_id,)), last_alive, tx.now)
        if beat or shard_id in reconnected:
            key_values.put(tx.db, heartbeat, repr(tx.now))
    until = tx.now + HEARTBEAT_SECONDS
    wakes = due.next_to_wake(tx.db, shards, until, BATCH)
    redraws = due.next_to_redraw(tx.db, shards, until, BATCH)
    return DueWork(wakes, redraws, bool(wakes or redraws) or due.any_games(tx.db, shards))


def wake(tx: Transaction, game_id: int) -> Reminder | None:
    """Do what is due at one game, if a press has not got there first."""
    game = persistence.load(tx, game_id)
    if game is None or game.closed or tx.now < (game.remind_at or game.deadline):
        return None
    reminder = None
    if game.downtime:
        game.deadline += game.downtime
        game.remind_at = game.remind_at and game.remind_at + game.downtime
        game.downtime = 0.0
    elif tx.now >= game.deadline:
        _time_out(tx, game)
    else:
        game.remind_at = None
        if game.in_play:
            reminder = _reminder(game)
        elif len(game.members) > 1:
            roster.pass_host_role(game)
            game.remind_at = min(tx.now + SILENT_HOST_SECONDS, game.deadline)
    persistence.save(tx, game, visible=reminder is None)
    return reminder


def _reminder(game: Game) -> Reminder | None:
    assert game.round is not None
    seats = (game.seat_of(game.lineup[place].member_id) for place in game.round.waiting)
    slow = [seat.member_id for seat in seats if seat and not seat.missed_turns]  # no nagging
    if not slow or game.message_id is None or not game.reachable or len(game.members) < 2:
        return None
    game.reminded = True
    return Reminder(game.channel_id, game.message_id, slow, game.deadline, game.waiting_for)


def _time_out(tx: Transaction, game: Game) -> None:
    if game.round is not None and game.in_play:
        for place in game.round.waiting:
            seat = game.seat_of(game.lineup[place].member_id)
            if seat and not game.simulated:
                _miss_turn(game, seat, place)
            play.make_move(tx, game, place, None)
        play.play_on(tx, game)
    elif any(seat.ready for seat in game.seats):
        play.deal(tx, game)
    else:
        game.closed = True
        game.notice = ""


def _miss_turn(game: Game, seat: Seat, place: int) -> None:
    seat.missed_turns += 1
    if seat.missed_turns >= play.MISSES_ALLOWED:
        seat.removed = game.lineup[place].automatic = True  # nobody waits for them again
        game.notice = "Missing two turns in a row costs the seat."
