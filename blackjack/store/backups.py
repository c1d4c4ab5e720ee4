"""Copies of a SQLite file: those that an operator asks for, and the one before a migration."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from glob import escape
from pathlib import Path

from blackjack.errors import DatabaseUnavailableError, UnusableDatabaseError
from blackjack.store import restores
from blackjack.store.database import Database

SAFETY_COPY_DAYS = 7


def backup(database: Database, target: Path) -> None:
    """Copy a SQLite database as of one instant, while the bot goes on using it."""
    if database.path is None:
        raise UnusableDatabaseError("backup is for SQLite; for PostgreSQL use pg_dump")
    if target.is_dir():
        raise UnusableDatabaseError(f"{target} is a folder; name a new file in it")
    if target.exists():
        raise UnusableDatabaseError(f"{target} already exists; choose a new file name")
    if target.resolve().name.startswith(f"{database.path.name}-"):
        raise UnusableDatabaseError(f"{target} is reserved for SQLite; choose another file name")
    _copy_file(database.path, target)


def put_in_place(database: Database, copy: Database) -> Path | None:
    """Replace a SQLite database with a copy of it. Return where the replaced one is kept."""
    if database.path is None or copy.path is None:
        raise UnusableDatabaseError("restore is for SQLite; for PostgreSQL use pg_restore")
    if copy.path == database.path:
        raise UnusableDatabaseError(f"{copy} is the database itself; name a backup")
    had_data = database.path.exists()
    database.claim()
    incoming = database.path.with_name(f"{database.path.name}.incoming")
    _copy_file(copy.path, incoming)
    now = f"{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}"
    kept = database.path.with_name(f"{database.path.name}.replaced-{now}")
    # Its log goes with it, or SQLite would apply that to the copy.
    for suffix in ("-wal", "-shm", ""):
        if had_data and (file := Path(f"{database.path}{suffix}")).exists():
            file.rename(f"{kept}{suffix}")
    incoming.replace(database.path)
    return kept if had_data else None


@contextmanager
def safety_copy(database: Database, revision: str) -> Iterator[None]:
    """Keep a SQLite file as it was before `revision`. If the block fails, it still is that."""
    if database.path is None:
        yield
        return
    copy = database.path.with_name(f"{database.path.name}.before-{revision}")
    _copy_file(database.path, copy)
    try:
        yield
    except Exception:
        copy.unlink()
        raise


def drop_old_safety_copies(database: Database, now: float) -> None:
    """Delete week-old copies from before upgrades, as members' deletions cannot reach them."""
    if database.path:
        for copy in database.path.parent.glob(f"{escape(database.path.name)}.before-{'[0-9]' * 4}"):
            if now - copy.stat().st_mtime > SAFETY_COPY_DAYS * 86_400:
                copy.unlink()


def _copy_file(source: Path, target: Path) -> None:
    # Under another name until it is whole, so that half a backup is never taken for one.
    unfinished = target.with_name(f"{target.name}.unfinished")
    try:
        unfinished.touch(mode=0o600)  # it holds the seeds of hands in play
        with (
            closing(sqlite3.connect(source)) as reader,
            closing(sqlite3.connect(unfinished)) as writer,
        ):
            reader.backup(writer)
            writer.execute("PRAGMA journal_mode = DELETE")
        with Database(f"sqlite:///{unfinished}") as copy, copy.transaction(0) as db:
            restores.mark(db)
        unfinished.replace(target)
    except (OSError, sqlite3.Error, DatabaseUnavailableError) as error:
        cause = getattr(error, "strerror", error)
        raise UnusableDatabaseError(f"cannot write {target}: {cause}") from error
    finally:
        if unfinished.exists():
            unfinished.unlink()
