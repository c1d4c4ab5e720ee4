"""The mark on a database that `copy-db` has moved, which keeps a bot from serving stale data."""

from sqlalchemy import Connection

from blackjack.store import key_values
from blackjack.store.errors import UnusableDatabaseError

MARK = "moved to"


def mark(db: Connection, destination: str) -> None:
    key_values.put(db, MARK, destination)


def clear(db: Connection) -> None:
    key_values.drop(db, MARK)


def refuse_if_moved(db: Connection) -> None:
    if destination := key_values.get(db, MARK):
        raise UnusableDatabaseError(
            f"this database was moved to {destination}, so use that one. To undo the move, and "
            "lose what has been played there since, run `blackjack restored` on this one"
        )
