"""Loading and saving games."""

import logging

import msgspec

from blackjack.house.games.announcing import keep_recent
from blackjack.house.games.clock import Clock, Wait
from blackjack.house.games.deadlines import set_clock
from blackjack.house.games.events import FRESH_SECONDS, Event
from blackjack.house.games.game import DealtRound, Entrant, Game, Seat
from blackjack.house.games.modes.registry import ALL_MODES
from blackjack.house.games.phases import Change, Phase
from blackjack.house.games.posts import GameMessage, Post
from blackjack.house.games.tournament import Tournament
from blackjack.house.options import Options
from blackjack.house.transaction import Transaction
from blackjack.store.queries import games, rounds
from blackjack.store.queries.games import Status
from blackjack.store.schema import AnyRow

log = logging.getLogger(__name__)

# If the answer to a press has not been confirmed by then, the timer redraws the message.
ANSWER_SECONDS = 6
RETRY_UNREADABLE_SECONDS = 600


class _State(msgspec.Struct):
    """The `state` column: all of a game that no query looks at. Add to it, with defaults."""

    phase: Phase
    options: Options
    seats: list[Seat]
    host_id: int
    locked: bool
    is_private: bool
    events: list[Event]
    next_seed: str
    round_number: int
    lineup: list[Entrant]
    simulated: bool
    wait: Wait | None
    after_alarm: float
    reminded: bool
    announced: float
    posts: list[Post]
    may_attach: bool
    is_a_guest: bool = False
    locale: str = ""
    barred: list[int] = []
    tournament: Tournament | None = None


_decode_state = msgspec.json.Decoder(_State).decode


class UnreadableGameError(Exception):
    pass


def load(tx: Transaction, game_id: int) -> Game | None:
    """The game, or None if there is none. Raises `UnreadableGameError`."""
    row = games.get(tx.db, tx.guild_id, game_id)
    return from_row(tx, row) if row else None


def from_row(tx: Transaction, row: AnyRow) -> Game:
    """`row` is of `games`, with its round's record."""
    try:
        game = _decode(tx, row)
    except (AttributeError, LookupError, TypeError, ValueError, msgspec.DecodeError) as error:
        raise UnreadableGameError(f"game {row.id} cannot be read") from error
    if row.status == Status.SET_ASIDE and game.is_a_board:  # it goes on from where it failed
        game.clock.stopped_with = None
    elif row.status == Status.SET_ASIDE:  # its members were freed, so all it does now is finish
        game.seats = []
        game.advance(Change.CLOSE)
    game.message.drop_expired_tokens(tx.now)
    tx.seated[game.id] = _seated_ids(game)
    game.options = game.mode.options(tx, game)
    return game


def load_if_readable(tx: Transaction, game_id: int | None) -> Game | None:
    """Like `load`, but sets an unreadable game aside, for work that it must not stop."""
    if game_id is None:
        return None
    try:
        return load(tx, game_id)
    except UnreadableGameError:
        log.exception("Setting game %d aside", game_id)
        set_aside(tx, game_id)
        return None


def set_aside(tx: Transaction, game_id: int) -> None:
    games.set_aside(tx.db, game_id, tx.now, tx.now + RETRY_UNREADABLE_SECONDS)


def save(tx: Transaction, game: Game, *, answering: bool = False, visible: bool = True) -> None:
    """Store a change. Unless the caller is `answering` with it, the timer shows it at once."""
    is_new, is_closed, message = game.version == 0, game.phase is Phase.CLOSED, game.message
    tx.changed_games.add(game.id)
    if visible:
        game.version += 1
        if game.clock.is_running:  # so they have been shown
            keep_recent(tx, game, FRESH_SECONDS)
        set_clock(game, tx.now)
    if is_closed and not message.reachable:
        games.remove(tx.db, game.id)
        return
    values = {
        "status": Status.CLOSED if is_closed else Status.OPEN,
        "has_free_seat": game.has_free_seat,
        "state": msgspec.json.encode(_state_of(game)).decode(),
        "version": game.version,
        "round_id": game.round and game.round.id,
        "message_id": message.id,
        "reachable": message.reachable,
        "reminder_id": message.reminder_id,
        "wake_at": game.clock.wake_at,
        "stopped_with": game.clock.stopped_with,
        "shown_from": game.clock.shown_from,
        "downtime": game.clock.downtime,
    }
    if visible:
        delay = ANSWER_SECONDS if answering else 0
        values["redraw_at"] = tx.now + delay if message.reachable else None
    if is_new:
        place = {"guild_id": tx.guild_id, "channel_id": game.channel_id, "mode": game.mode.name}
        games.add(tx.db, game.id, counted_to=tx.now, **place, **values)
    else:
        games.change(tx.db, game.id, **values)
    before, after = tx.seated.get(game.id, frozenset()), _seated_ids(game)
    games.unseat(tx.db, game.id, before - after)
    games.seat(tx.db, tx.guild_id, game.channel_id, game.id, after - before)
    tx.seated[game.id] = after


def _seated_ids(game: Game) -> frozenset[int]:
    """A seat in a tournament is no bar to another game in its channel."""
    seated = game.members if game.mode.stands_alone and game.phase is not Phase.CLOSED else []
    return frozenset(seat.member_id for seat in seated)


def _decode(tx: Transaction, row: AnyRow) -> Game:
    state, mode, played = _decode_state(row.state), ALL_MODES[row.mode], None
    if row.round_id:
        record = rounds.decode(row.record)
        played = DealtRound(row.round_id, record, record.replay(), state.lineup, state.simulated)
    return Game(
        id=row.id,
        channel_id=row.channel_id,
        mode=mode,
        wallet=mode.wallet(tx, state.tournament),
        options=state.options,
        phase=state.phase,
        seats=state.seats,
        host_id=state.host_id,
        locked=state.locked,
        is_a_guest=state.is_a_guest,
        locale=state.locale,
        barred=state.barred,
        is_private=state.is_private,
        events=state.events,
        next_seed=state.next_seed,
        round_number=state.round_number,
        round=played,
        clock=Clock(
            wait=state.wait,
            wake_at=row.wake_at,
            stopped_with=row.stopped_with,
            after_alarm=state.after_alarm,
            downtime=row.downtime,
            shown_from=row.shown_from,
            reminded=state.reminded,
            announced=state.announced,
        ),
        message=GameMessage(state.posts, row.reachable, state.may_attach, row.reminder_id),
        tournament=state.tournament,
        version=row.version,
    )


def _state_of(game: Game) -> _State:
    return _State(
        phase=game.phase,
        options=game.options,
        seats=game.seats,
        host_id=game.host_id,
        locked=game.locked,
        is_a_guest=game.is_a_guest,
        locale=game.locale,
        barred=game.barred,
        tournament=game.tournament,
        is_private=game.is_private,
        events=game.events,
        next_seed=game.next_seed,
        round_number=game.round_number,
        lineup=game.round.lineup if game.round else [],
        simulated=game.round is not None and game.round.simulated,
        wait=game.clock.wait,
        after_alarm=game.clock.after_alarm,
        reminded=game.clock.reminded,
        announced=game.clock.announced,
        posts=game.message.posts,
        may_attach=game.message.may_attach,
    )
