"""Connections and transactions, on SQLite or PostgreSQL."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from timeit import repeat
from typing import Any, Self

from filelock import BaseFileLock, FileLock, Timeout
from sqlalchemy import Connection, Engine, create_engine, event, exc

from blackjack.errors import (
    DatabaseInUseError,
    DatabaseUnavailableError,
    UnusableDatabaseError,
)
from blackjack.store import failures, trips
from blackjack.store.address import parse_url, sqlite_path, without_secrets

TIMEOUT_SECONDS = 30  # for a transaction, with its wait for a turn
READER_WAIT_SECONDS = 1
LOCK_IDLE_SECONDS = 30  # then PostgreSQL takes its locks from a process that has stalled
POSTGRES_CONNECTIONS = 4
OLDEST_SQLITE = (3, 34)  # as RHEL 9 has; it lacks RETURNING, so no query may use that

# Without `fullfsync`, macOS reports a sync while the data is still in the disk's cache.
_SQLITE_PRAGMAS = (
    "synchronous = FULL",
    "fullfsync = ON",
    "foreign_keys = ON",
    "secure_delete = ON",
)
_POSTGRES_TIMEOUTS = {"connect_timeout": 2, "tcp_user_timeout": 10_000, "keepalives_idle": 10}
_SET_TIMEOUTS = (
    f"SELECT set_config('lock_timeout', '{TIMEOUT_SECONDS}s', true),"
    f" set_config('idle_in_transaction_session_timeout', '{LOCK_IDLE_SECONDS}s', true)"
)
_TAKE_LOCK = "pg_advisory_xact_lock({key:d})"
_KEEP_ONE_VIEW = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"


class Database:
    def __init__(self, url: str) -> None:
        self.url = parse_url(url)
        self.path = sqlite_path(self.url)
        self._name = without_secrets(self.url)
        self._engine = self._make_engine()
        self._claim: BaseFileLock | None = None

    def __str__(self) -> str:
        return self._name

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def writers(self) -> int:
        """How many transactions can usefully run at once."""
        return 1 if self.path else POSTGRES_CONNECTIONS

    @contextmanager
    def connect(self) -> Iterator[Connection]:
        with (
            failures.explained(str(self)),
            self._engine.connect() as connection,
            failures.dropped_if_read_only(connection),
        ):
            yield connection

    @contextmanager
    def transaction(self, key: int | None) -> Iterator[Connection]:
        """Commit at the end. Transactions with the same `key`, a guild's id, run one at a time."""
        with self.connect() as connection:
            lock_too = "" if key is None else f", {_TAKE_LOCK.format(key=key)}"
            _begin(connection, "BEGIN IMMEDIATE" if self.path else _SET_TIMEOUTS + lock_too)
            trips.hold_writes(connection)
            try:
                yield connection
                connection.commit()
            except exc.DBAPIError:
                if not connection.invalidated:
                    connection.connection.rollback()  # a transaction outlives a commit that fails
                raise

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Give one consistent view of everything, which holds up no writer."""
        with self.connect() as connection:
            _begin(connection, "BEGIN" if self.path else _KEEP_ONE_VIEW)
            yield connection

    def round_trip_seconds(self) -> float:
        """The median time of a statement that does nothing."""
        with self.connect() as connection:
            return median(repeat(lambda: connection.exec_driver_sql("SELECT 1"), number=1))

    def empty_log(self) -> None:
        """Move SQLite's write-ahead log into the file and empty it, unless a reader holds it."""
        if self.path:
            with self.connect() as connection:
                # Every move waits while this waits for a reader, so it soon gives up.
                connection.exec_driver_sql(f"PRAGMA busy_timeout = {READER_WAIT_SECONDS * 1_000}")
                try:
                    connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
                finally:
                    connection.exec_driver_sql(f"PRAGMA busy_timeout = {TIMEOUT_SECONDS * 1_000}")

    def claim(self) -> None:
        """Keep other bots and other users off a SQLite file. The claim ends with this process."""
        if self.path is None or self._claim:
            return
        claim = FileLock(f"{self.path}.lock", thread_local=False)
        try:
            claim.acquire(blocking=False)
        except Timeout:
            raise DatabaseInUseError(
                f"Another bot process is already using {self}. Stop that one first."
            ) from None
        except OSError as error:
            raise UnusableDatabaseError(f"cannot write beside {self}: {error.strerror}") from None
        self._claim = claim
        _make_private(self.path)

    def close(self) -> None:
        if self._claim:  # SQLite does this itself only if no other program has the file open
            with suppress(DatabaseUnavailableError, UnusableDatabaseError):
                self.empty_log()
        self._engine.dispose()
        if self._claim:
            self._claim.release()
            self._claim = None

    def _make_engine(self) -> Engine:
        # Parameters hold seeds, so they must stay out of error messages.
        if self.path is None:
            timeouts = {k: v for k, v in _POSTGRES_TIMEOUTS.items() if k not in self.url.query}
            # A prepared statement belongs to a session, which a transaction pooler does not keep.
            options = timeouts | {"prepare_threshold": None}
            engine = create_engine(
                self.url,
                hide_parameters=True,
                # After waiting for a lock, a transaction must see what its holder wrote.
                isolation_level="READ COMMITTED",
                connect_args=options,
            )
            trips.save_trips(engine)
            return engine
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise UnusableDatabaseError(
                f"this Python has SQLite {sqlite3.sqlite_version}, and the bot needs "
                f"{OLDEST_SQLITE[0]}.{OLDEST_SQLITE[1]}: use a newer system, or PostgreSQL"
            )
        arguments = {"timeout": TIMEOUT_SECONDS, "isolation_level": None}
        engine = create_engine(self.url, hide_parameters=True, connect_args=arguments)
        event.listen(engine, "connect", _set_pragmas)
        return engine


def lock(connection: Connection, *keys: int) -> None:
    """Hold `keys` until the transaction ends. SQLite's one write lock already covers them all."""
    if connection.dialect.name == "postgresql":
        for key in sorted(set(keys)):  # one order for everyone, so no deadlock
            taking = f"SELECT {_TAKE_LOCK.format(key=key)}"
            connection.exec_driver_sql(taking, execution_options=trips.UNREAD)


def wait_for_lock(connection: Connection, key: int) -> None:
    """Begin a transaction that, unlike a game's, waits for as long as another process takes."""
    is_postgres = connection.dialect.name == "postgresql"
    connection.exec_driver_sql(
        f"SELECT pg_advisory_xact_lock({key})" if is_postgres else "BEGIN IMMEDIATE"
    )


def _begin(connection: Connection, statement: str) -> None:
    """Run a transaction's first statement, again if the connection broke while it was idle.

    A ping beforehand would cost every press a round trip.
    """
    try:
        connection.exec_driver_sql(statement)
    except exc.DBAPIError as error:
        if not error.connection_invalidated:
            raise
        connection.rollback()
        connection.exec_driver_sql(statement)


def _make_private(path: Path) -> None:
    """Create the file if it is missing, and leave it to its owner: it holds seeds and tokens."""
    try:
        if not path.exists():
            path.touch(mode=0o600)  # SQLite gives the same mode to the files that it adds
        for file in (path, Path(f"{path}-wal"), Path(f"{path}-shm")):
            if file.exists() and (mode := file.stat().st_mode) & 0o077:
                file.chmod(mode & 0o700)
    except OSError as error:
        raise UnusableDatabaseError(
            f"cannot make {path} private ({error.strerror}); it must belong to the bot's user"
        ) from None


def _set_pragmas(connection: sqlite3.Connection, _: Any) -> None:
    for pragma in _SQLITE_PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
