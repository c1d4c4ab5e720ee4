"""Telling a restored database from the live one, which has gone on to reveal its seeds.

`backup` marks its copies. PostgreSQL gives itself away: each row shows the transaction that wrote
it, and a dump is written back by another. So a migration must not rebuild `facts`.
"""

from sqlalchemy import Connection, delete, text

from blackjack.store import key_values
from blackjack.store.schema import facts

RESTORE_LOCK = -3  # no guild has this id
MARK = "is a restored copy"
ORIGIN = "written by"

# A row's `xmin` is the low 32 bits of the id of the transaction that wrote it.
_NOTE_ORIGIN = text(
    "INSERT INTO facts (name, value) VALUES (:name, (txid_current() % 4294967296)::text)"
    " ON CONFLICT (name) DO UPDATE SET value = excluded.value"
)
_WAS_REWRITTEN = text("SELECT xmin::text <> value FROM facts WHERE name = :name")


def mark(db: Connection) -> None:
    key_values.put(db, MARK, "yes")


def is_restored(db: Connection) -> bool:
    if key_values.get(db, MARK):
        return True
    return db.dialect.name == "postgresql" and bool(db.scalar(_WAS_REWRITTEN, {"name": ORIGIN}))


def clear(db: Connection) -> None:
    db.execute(delete(facts).where(facts.c.name.in_((MARK, ORIGIN))))


def note_origin(db: Connection) -> None:
    if db.dialect.name == "postgresql":
        db.execute(_NOTE_ORIGIN, {"name": ORIGIN})
