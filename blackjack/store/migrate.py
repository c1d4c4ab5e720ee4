"""Bringing a database up to this release's format: all the way, or not at all."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from blackjack.errors import UnusableDatabaseError
from blackjack.store.backups import safety_copy
from blackjack.store.database import Database, wait_for_lock
from blackjack.store.migration_guard import guarded
from blackjack.store.schema import metadata

# Lists what is wrong with the books. It must be able to read every released format.
Auditor = Callable[[Connection], Iterable[str]]

_FOLDER = Path(__file__).with_name("migrations")
_MIGRATION_LOCK = -1  # no guild has this id
_RIGHTS = text(
    "SELECT quote_ident(current_user), quote_ident(current_schema()),"
    " has_schema_privilege(current_schema(), 'CREATE')"
)

# Read from the file names, so that a database that is up to date never loads Alembic.
REVISIONS = sorted(path.name.partition("_")[0] for path in _FOLDER.glob("versions/[0-9]*.py"))


def stored_revision(database: Database) -> str | None:
    """The format of the data, or None if there is none yet. This changes nothing."""
    if database.path and not database.path.exists():
        return None
    with database.reading() as connection:
        return _revision(database, connection)


def require_data(database: Database) -> str:
    """The format of the data, which must be there."""
    revision = stored_revision(database)
    if revision is None:
        is_missing = database.path and not database.path.exists()
        why = "there is no such file" if is_missing else "it is empty"
        raise UnusableDatabaseError(f"{database} holds no blackjack data: {why}")
    return revision


def require_right_to_migrate(database: Database) -> None:
    """Refuse a user who may not create tables, as new ones may not since PostgreSQL 15."""
    if database.path:
        return
    with database.reading() as connection:
        user, schema, may_create = connection.execute(_RIGHTS).one()
    if not may_create:
        raise UnusableDatabaseError(
            f"the user may not create tables; as the database's owner, run "
            f"GRANT USAGE, CREATE ON SCHEMA {schema or 'public'} TO {user}"
        )


def migrate(database: Database, audit: Auditor, up_to: str | None = None) -> None:
    """Apply the missing migrations in one transaction, and commit only if nothing was harmed."""
    pending = _pending(stored_revision(database), up_to)
    if database.path:
        with database.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
    if not pending:
        return
    require_right_to_migrate(database)
    with _migration_transaction(database) as connection:
        revision = _revision(database, connection)  # again: another process may have been first
        if not (pending := _pending(revision, up_to)):
            return
        if revision is None:
            _apply(connection, pending)
            connection.commit()
            return
        with safety_copy(database, pending[0]):
            known_problems = set(audit(connection))  # these are not the migration's doing
            _apply(connection, pending)
            for problem in audit(connection):
                if problem not in known_problems:
                    raise UnusableDatabaseError(
                        f"the upgrade was undone, as it would unbalance the books ({problem})"
                    )
            connection.commit()


def _pending(revision: str | None, up_to: str | None) -> list[str]:
    return [each for each in REVISIONS if (revision or "") < each <= (up_to or REVISIONS[-1])]


@contextmanager
def _migration_transaction(database: Database) -> Iterator[Connection]:
    with database.connect() as connection:
        if database.path:
            # SQLite alters a table by dropping and rebuilding it, and the drop would cascade.
            connection.detach()  # so that no game ever gets this connection
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        wait_for_lock(connection, _MIGRATION_LOCK)
        yield connection


def _apply(connection: Connection, revisions: list[str]) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    for revision in revisions:
        with guarded(connection, revision):
            command.upgrade(config, revision)


def _revision(database: Database, connection: Connection) -> str | None:
    tables = set(inspect(connection).get_table_names())
    if "alembic_version" not in tables:
        if clashes := sorted(tables & set(metadata.tables)):
            raise UnusableDatabaseError(
                f"{database} has another program's table {clashes[0]!r}; use an empty database"
            )
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision is not None and not (revision.isdigit() and len(revision) == len(REVISIONS[0])):
        raise UnusableDatabaseError(f"{database} is another program's; use an empty database")
    if revision is not None and revision not in REVISIONS:
        raise UnusableDatabaseError(
            f"{database} is from a newer release (format {revision}; this one reads up to "
            f"{REVISIONS[-1]}) and was left untouched. Upgrade the bot, or restore a backup"
        )
    return revision
