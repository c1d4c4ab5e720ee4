"""Loading and saving games."""

import json
import logging

from blackjack.engine.round import Mode
from blackjack.house.games.deadlines import set_deadline
from blackjack.house.games.game import Entrant, Game, Seat
from blackjack.house.options import Options
from blackjack.house.transaction import Transaction
from blackjack.store import games, rounds
from blackjack.store.games import Status

log = logging.getLogger(__name__)

# If the answer to a press has not been confirmed by then, the timer redraws the message.
ANSWER_SECONDS = 6
RETRY_UNREADABLE_SECONDS = 600

# The fields of `Game` that are kept as they are in its `state` column. Stored data depends on
# these names, and on those of `Seat`, `Entrant` and `Options`: add to them, with defaults.
_STATE = (
    "host_id",
    "locked",
    "closing",
    "notice",
    "next_seed",
    "round_number",
    "simulated",
    "waiting_for",
    "deadline",
    "remind_at",
    "reminded",
    "may_attach",
    "neighbour_id",
)


class UnreadableGameError(Exception):
    pass


def load(tx: Transaction, game_id: int) -> Game | None:
    row = games.get(tx.db, tx.guild_id, game_id)
    if row is None:
        return None
    try:
        state = json.loads(row.state)
        record = rounds.decode(row.record) if row.round_id else None
        game = Game(
            row.id,
            row.channel_id,
            Mode(row.mode),
            Options.from_json(state.pop("options")),
            seats=[Seat(**seat) for seat in state.pop("seats")],
            lineup=[Entrant(**entrant) for entrant in state.pop("lineup")],
            closed=row.status == Status.CLOSED,
            round_id=row.round_id,
            record=record,
            round=record.replay() if record else None,
            downtime=row.downtime,
            reminder_id=row.reminder_id,
            version=row.version,
            message_id=row.message_id,
            reachable=row.reachable,
            **state,
        )
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise UnreadableGameError(f"game {game_id} cannot be read") from error
    if row.status == Status.SET_ASIDE:  # its members were freed, so all it does now is finish
        game.seats, game.closing = [], True
        for entrant in game.lineup:
            entrant.automatic = True
    game.stored_members = frozenset(seat.member_id for seat in game.members)
    if not game.in_play:
        game.options = tx.options
    return game


def load_if_readable(tx: Transaction, game_id: int | None) -> Game | None:
    """For work that is not about this game alone, and must not be stopped by it."""
    if game_id is None:
        return None
    try:
        return load(tx, game_id)
    except UnreadableGameError:
        log.exception("Setting game %d aside", game_id)
        set_aside(tx, game_id)
        return None


def set_aside(tx: Transaction, game_id: int) -> None:
    games.set_aside(tx.db, game_id, tx.now + RETRY_UNREADABLE_SECONDS)


def save(tx: Transaction, game: Game, *, answering: bool = False, visible: bool = True) -> None:
    """Store a change. Unless the caller is `answering` with it, the timer shows it at once."""
    is_new = game.version == 0
    if visible:
        game.version += 1
        set_deadline(game, tx.now)
    can_be_shown = game.message_id is not None and game.reachable
    if game.closed and not can_be_shown:
        games.remove(tx.db, game.id)
        return
    state = {name: getattr(game, name) for name in _STATE} | {
        "options": game.options.to_json(),
        "seats": [vars(seat) for seat in game.seats],
        "lineup": [vars(entrant) for entrant in game.lineup],
    }
    values = {
        "status": Status.CLOSED if game.closed else Status.OPEN,
        "has_free_seat": game.has_free_seat,
        "state": json.dumps(state, separators=(",", ":")),
        "version": game.version,
        "round_id": game.round_id,
        "message_id": game.message_id,
        "reachable": game.reachable,
        "reminder_id": game.reminder_id,
        "changed_at": tx.now,
        "wake_at": None if game.closed else game.remind_at or game.deadline,
        "downtime": game.downtime,
    }
    if visible:
        values["redraw_at"] = tx.now + ANSWER_SECONDS * answering if can_be_shown else None
    if is_new:
        place = {"guild_id": tx.guild_id, "channel_id": game.channel_id, "mode": game.mode}
        games.add(tx.db, game.id, **place, **values)
    else:
        games.change(tx.db, game.id, **values)
    members = frozenset(() if game.closed else (seat.member_id for seat in game.members))
    games.unseat(tx.db, game.id, game.stored_members - members)
    games.seat(tx.db, game.id, game.channel_id, members - game.stored_members)
    game.stored_members = members
