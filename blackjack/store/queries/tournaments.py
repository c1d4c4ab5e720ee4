"""Tournaments' own rows, which outlast their messages."""

from sqlalchemy import Connection, delete, exists

from blackjack.store.queries.rows import Rows
from blackjack.store.queries.shards import in_shards
from blackjack.store.schema import AnyRow, games, stacks, tournaments
from blackjack.values.shards import Shards

_rows = Rows(tournaments)


def get(db: Connection, tournament_id: int) -> AnyRow:
    row = _rows.get(db, tournament_id)
    if row is None:
        raise LookupError(f"there is no tournament {tournament_id}")
    return row


def put(db: Connection, tournament_id: int, **values: object) -> None:
    _rows.put(db, tournament_id, **values)


def drop(db: Connection, shards: Shards, before: float) -> None:
    """Drop the old tournaments that have neither a message nor a stack left."""
    its = tournaments.c
    is_in_use = exists().where(games.c.id == its.id) | exists().where(
        stacks.c.tournament_id == its.id
    )
    is_old = (its.changed_at < before, in_shards(shards, its.guild_id))
    db.execute(delete(tournaments).where(*is_old, ~is_in_use))
