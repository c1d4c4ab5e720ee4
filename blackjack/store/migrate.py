"""Bringing a database up to this release's format."""

import sys
from contextlib import suppress
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from blackjack.child_process import start_module
from blackjack.store.database import Database
from blackjack.store.errors import UnusableDatabaseError
from blackjack.store.schema import metadata

_FOLDER = Path(__file__).with_name("migrations")
_MIGRATION_LOCK = -1  # no guild has this id

# Read from the file names, so that a database that is up to date never loads Alembic.
REVISIONS = sorted(path.name.partition("_")[0] for path in _FOLDER.glob("versions/[0-9]*.py"))


def stored_revision(database: Database) -> str | None:
    """The format of the data, or None if there is none yet. This changes nothing."""
    if database.path and not database.path.exists():
        return None
    with database.reading() as connection:
        return _revision(database, connection)


def require_current(database: Database) -> None:
    revision = stored_revision(database)
    if revision is None:
        raise UnusableDatabaseError(f"{database} holds no blackjack data; check DATABASE_URL")
    if revision != REVISIONS[-1]:
        raise UnusableDatabaseError(f"{database} is from an older release; start the bot once")


def migrate(database: Database) -> None:
    revision = stored_revision(database)
    if database.path:
        with database.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
    if revision == REVISIONS[-1]:
        return

    from alembic import command
    from alembic.config import Config

    with database.connect() as connection:
        # Unlike a game's transaction, this waits for as long as another process's migration takes.
        connection.exec_driver_sql(
            "BEGIN IMMEDIATE"
            if database.path
            else f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"
        )
        _revision(database, connection)
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
        command.upgrade(config, "head")
        connection.commit()


def migrate_apart(database: Database) -> None:
    """`migrate` for a long-lived process, which would otherwise keep Alembic's 8 MB for good."""
    if stored_revision(database) != REVISIONS[-1]:
        url = database.url.render_as_string(hide_password=False)
        start_module("blackjack.store.migrate").communicate(url.encode())
    migrate(database)  # nothing is left to do, unless the child failed; this then says why


def _revision(database: Database, connection: Connection) -> str | None:
    tables = set(inspect(connection).get_table_names())
    if "alembic_version" not in tables:
        if clashes := sorted(tables & set(metadata.tables)):
            raise UnusableDatabaseError(
                f"{database} has another program's table {clashes[0]!r}; use an empty database"
            )
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision is not None and revision not in REVISIONS:
        raise UnusableDatabaseError(
            f"{database} is from a newer release (format {revision}; this one reads up to "
            f"{REVISIONS[-1]}) and was left untouched. Upgrade the bot, or restore a backup"
        )
    return revision


if __name__ == "__main__":
    with suppress(Exception), Database(sys.stdin.buffer.read().decode()) as _database:
        migrate(_database)
