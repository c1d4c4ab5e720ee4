"""The mark on a database that `copy-db` has moved, which keeps a bot from serving stale data."""

from sqlalchemy import Connection

from blackjack.errors import UnusableDatabaseError
from blackjack.store.queries import facts

MARK = "moved to"


def mark(db: Connection, destination: str) -> None:
    facts.put(db, MARK, destination)


def clear(db: Connection) -> None:
    facts.drop(db, MARK)


def refuse_if_moved(db: Connection) -> None:
    if destination := facts.get(db, MARK):
        raise UnusableDatabaseError(
            f"this database was moved to {destination}, so use that one. To undo the move, and "
            "lose what has been played there since, run `blackjack restored` with "
            "DATABASE_URL set to this one"
        )
