"""Telling a restored database from the live one, which has gone on to reveal its seeds.

`backup` marks its copies. PostgreSQL gives itself away: each row shows the transaction that wrote
it, and a dump is written back by another. So a migration must not rebuild `facts`.
"""

import json

from sqlalchemy import Connection, select, text

from blackjack.store.queries import facts
from blackjack.store.schema import games

RESTORE_LOCK = -3  # no guild has this id
# It lists the copy's games, so a mark that an older release overlooks ends no later game.
MARK = "is a restored copy"
ORIGIN = "written by"

_ALL_GAMES = "yes"  # the mark as format 0004 has it

# A row's `xmin` is the low 32 bits of the id of the transaction that wrote it.
_NOTE_ORIGIN = text(
    "INSERT INTO facts (name, value) VALUES (:name, (txid_current() % 4294967296)::text)"
    " ON CONFLICT (name) DO UPDATE SET value = excluded.value"
)
_WAS_REWRITTEN = text("SELECT xmin::text <> value FROM facts WHERE name = :name")


def mark(db: Connection) -> None:
    facts.put(db, MARK, json.dumps(db.scalars(select(games.c.id)).all()))


def is_restored(db: Connection) -> bool:
    return facts.get(db, MARK) is not None or _is_from_a_dump(db)


def stale_games(db: Connection) -> list[tuple[int, int]]:
    """Return the server and id of each game that came back with a restored database."""
    found = [(row.guild_id, row.id) for row in db.execute(select(games.c.guild_id, games.c.id))]
    listed = facts.get(db, MARK) or "[]"
    if listed == _ALL_GAMES or _is_from_a_dump(db):
        return found
    ids = set(json.loads(listed))
    return [(guild_id, game_id) for guild_id, game_id in found if game_id in ids]


def clear(db: Connection) -> None:
    facts.drop(db, MARK, ORIGIN)


def note_origin(db: Connection) -> None:
    if db.dialect.name == "postgresql":
        db.execute(_NOTE_ORIGIN, {"name": ORIGIN})


def _is_from_a_dump(db: Connection) -> bool:
    return db.dialect.name == "postgresql" and bool(db.scalar(_WAS_REWRITTEN, {"name": ORIGIN}))
