"""What happens when time runs out."""

from collections.abc import Mapping
from typing import NamedTuple

from blackjack.house.games import persistence, play, roster
from blackjack.house.games.clock import Wait
from blackjack.house.games.deadlines import SILENT_HOST_SECONDS
from blackjack.house.games.events import MissedTwoTurns
from blackjack.house.games.game import DealtRound, Game
from blackjack.house.games.phases import Change, Phase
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
    turn: Wait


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
    if game is None:
        return None
    clock, reminder = game.clock, None
    if not game.members:  # it was set aside, and can be read again
        play.play_out(tx, game)
    elif game.phase is Phase.CLOSED or tx.now < (clock.remind_at or clock.deadline):
        return None
    elif clock.downtime:
        clock.deadline += clock.downtime
        clock.remind_at = clock.remind_at and clock.remind_at + clock.downtime
        clock.downtime = 0.0
    elif tx.now >= clock.deadline:
        _time_out(tx, game)
    else:
        clock.remind_at = None
        if played := game.live_round:
            reminder = _reminder(game, played)
        elif len(game.members) > 1:
            roster.pass_host_role(game)
            clock.remind_at = min(tx.now + SILENT_HOST_SECONDS, clock.deadline)
    persistence.save(tx, game, visible=reminder is None)
    return reminder


def _reminder(game: Game, played: DealtRound) -> Reminder | None:
    seats = (game.seat_of(played.lineup[place].member_id) for place in played.state.waiting)
    slow = [seat.member_id for seat in seats if seat and not seat.missed_turns]  # no nagging
    clock, message = game.clock, game.message
    if not (slow and message.id and message.reachable and clock.wait) or len(game.members) < 2:
        return None
    clock.reminded = True
    return Reminder(game.channel_id, message.id, slow, clock.deadline, clock.wait)


def _time_out(tx: Transaction, game: Game) -> None:
    if played := game.live_round:
        for place in played.state.waiting:
            if not played.simulated:
                _miss_turn(game, played, place)
            play.make_move(game, played, place, None)
        play.play_on(tx, game, played)
    elif any(seat.ready for seat in game.seats):
        play.deal(tx, game)
    else:
        game.advance(Change.CLOSE)
        game.event = None


def _miss_turn(game: Game, played: DealtRound, place: int) -> None:
    entrant = played.lineup[place]
    if seat := game.seat_of(entrant.member_id):
        seat.missed_turns += 1
        if seat.missed_turns >= roster.MISSES_ALLOWED:
            seat.removed = entrant.automatic = True  # nobody waits for them again
            game.event = MissedTwoTurns()
