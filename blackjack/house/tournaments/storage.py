"""Loading and saving tournaments, and the ways in which their tables reach them."""

import msgspec

from blackjack.house.live import storage as live
from blackjack.house.options import Options
from blackjack.house.tournaments.tournament import (
    SECONDS_BETWEEN_EDITS,
    TOURNAMENT,
    Ending,
    Stage,
    Tournament,
    tournament_id_of,
)
from blackjack.house.transaction import Transaction
from blackjack.store.queries import games, tournaments
from blackjack.store.queries.games import Status
from blackjack.store.schema import AnyRow


def load(tx: Transaction, tournament_id: int) -> Tournament | None:
    """The tournament, or None once its message is done with. Raises `UnreadableGameError`."""
    row = games.get(tx.db, tx.guild_id, tournament_id)
    return from_row(tx, row) if row and row.mode == TOURNAMENT else None


def load_if_readable(tx: Transaction, tournament_id: int | None) -> Tournament | None:
    return live.if_readable(load, tx, tournament_id)


def from_row(tx: Transaction, game_row: AnyRow) -> Tournament:
    """Load the tournament that has this row of `games`."""
    message = live.from_row(tx, game_row)
    with live.decoding(game_row.id):
        row = tournaments.get(tx.db, game_row.id)
        is_sign_up = row.stage == Stage.SIGN_UP
        return Tournament(
            message=message,
            options=tx.options if is_sign_up else msgspec.json.decode(row.options, type=Options),
            opener_id=row.opener_id,
            rounds=row.rounds,
            sign_up_seconds=row.sign_up_seconds,
            prize=row.prize,
            by_moderator=row.by_moderator,
            starts_at=row.starts_at,
            series_id=row.series_id,
            canceller_id=row.canceller_id,
            stage=Stage(row.stage),
            ending=Ending(row.ending) if row.ending else None,
            steps=row.steps,
        )


def save(
    tx: Transaction,
    tournament: Tournament,
    *,
    answering: bool = False,
    visible: bool = True,
    is_last: bool = False,
) -> None:
    """Store a change. Unless the caller is `answering` with it, the timer shows it at once."""
    if is_last or tournament.message.status is Status.CLOSED:
        tournament.message.close(tx.now)
    else:
        tournament.message.wait_for(tournament.allowance(tx.now), tx.now)
    live.save(tx, tournament.message, answering=answering, visible=visible)
    tournaments.put(
        tx.db,
        tournament.id,
        guild_id=tx.guild_id,
        changed_at=tx.now,
        options=msgspec.json.encode(tournament.options).decode(),
        opener_id=tournament.opener_id,
        rounds=tournament.rounds,
        sign_up_seconds=tournament.sign_up_seconds,
        prize=tournament.prize,
        by_moderator=tournament.by_moderator,
        starts_at=tournament.starts_at,
        series_id=tournament.series_id,
        canceller_id=tournament.canceller_id,
        stage=tournament.stage,
        ending=tournament.ending,
        steps=tournament.steps,
    )


def row_of(tx: Transaction, wallet: str) -> AnyRow:
    """A stage's row of `tournaments`. It outlasts the message, and needs no decoding."""
    return tournaments.get(tx.db, tournament_id_of(wallet))


def note_ending(tx: Transaction, tournament_id: int, ending: Ending) -> None:
    """Store how a tournament ends, for its tables to tell. Its own message follows."""
    tournaments.put(tx.db, tournament_id, ending=ending)


def deadline_of(tx: Transaction, tournament_id: int) -> float:
    """When the current stage ends, at the earliest."""
    row = games.get_without_lock(tx.db, tx.guild_id, tournament_id)
    try:
        return live.from_row(tx, row).clock.deadline_to_show(tx.now) if row else tx.now
    except live.UnreadableGameError:  # which is no reason to stop its tables
        return tx.now


def redraw(tx: Transaction, tournament_id: int) -> None:
    """Have the tournament's message drawn again, at its own pace."""
    tx.news.changed_games.add(tournament_id)
    games.redraw_within(tx.db, tournament_id, tx.now, SECONDS_BETWEEN_EDITS)


def end_stage_now(tx: Transaction, tournament_id: int) -> None:
    """Have the timer move the tournament on, as its stage has nothing left to wait for."""
    message = live.if_readable(live.load, tx, tournament_id)
    if message and message.status is Status.OPEN:
        message.clock.run_out(tx.now)
        live.save(tx, message, visible=False)
