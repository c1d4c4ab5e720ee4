"""Telling an outage from a database that cannot be used, and both from a statement's own error."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, exc

from blackjack.errors import DatabaseUnavailableError, UnusableDatabaseError

_SQLITE_OUTAGES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}
_SQLITE_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}
# How PostgreSQL's codes begin: connection, deadlock, resources, lock, operator and disk.
_POSTGRES_OUTAGES = ("08", "40", "53", "55P03", "57", "58")
_READ_ONLY, _NO_PRIVILEGE = "25006", "42501"


@contextmanager
def explained(database: str) -> Iterator[None]:
    """Raise our own errors for what an operator can mend. Any other is a bug."""
    try:
        yield
    except exc.DBAPIError as error:
        cause = str(error.orig).partition("\n")[0]
        if _is_an_outage(error):
            raise DatabaseUnavailableError(f"{database}: {cause}") from error
        if _postgres_code(error) == _NO_PRIVILEGE:
            raise UnusableDatabaseError(f"{cause}; the user must own the bot's tables") from error
        if _sqlite_code(error) in _SQLITE_DAMAGE:
            raise UnusableDatabaseError(f"{database}: {cause}") from error
        raise


@contextmanager
def dropped_if_read_only(connection: Connection) -> Iterator[None]:
    """Treat a read-only server as an outage. A new connection may find the writer."""
    try:
        yield
    except exc.DBAPIError as error:
        if _postgres_code(error) != _READ_ONLY:
            raise
        connection.invalidate()
        raise DatabaseUnavailableError("the database is read-only") from error


def _is_an_outage(error: exc.DBAPIError) -> bool:
    if isinstance(error.orig, sqlite3.Error):
        return _sqlite_code(error) in _SQLITE_OUTAGES
    code = _postgres_code(error)
    has_no_answer = not code and isinstance(error, exc.OperationalError)
    return error.connection_invalidated or has_no_answer or code.startswith(_POSTGRES_OUTAGES)


def _sqlite_code(error: exc.DBAPIError) -> int:
    return getattr(error.orig, "sqlite_errorcode", 0) & 0xFF  # the rest is detail


def _postgres_code(error: exc.DBAPIError) -> str:
    return getattr(error.orig, "sqlstate", None) or ""
