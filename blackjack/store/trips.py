"""Few round trips to PostgreSQL: a write waits, and travels with the next read or the commit.

Statements still run in order, so a read sees every write before it. But a write's error is raised
later, and it has no result unless it is run by `count_changes` or `insert_for_id`.
"""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, Engine, Executable, Insert, event
from sqlalchemy.engine.default import DefaultExecutionContext

UNREAD = {"is_read": False}  # an execution option, for a SELECT whose rows nobody wants

_READ = {"is_read": True, "preserve_rowcount": True}
_Values = Mapping[str, Any] | None


def save_trips(engine: Engine) -> None:
    """Let this engine's connections `hold_writes`."""
    event.listen(engine, "do_execute", _execute)
    event.listen(engine, "do_executemany", _hold_many)
    event.listen(engine, "commit", _commit_with_the_writes)


def hold_writes(connection: Connection) -> None:
    """Hold writes back until the connection is closed. It must then run one transaction."""
    connection.execution_options(held=[])


def count_changes(connection: Connection, write: Executable, values: _Values = None) -> int:
    """Run a write now, and return how many rows it changed."""
    return connection.execute(write, values, execution_options=_READ).rowcount


def insert_for_id(connection: Connection, insert: Insert, values: _Values = None) -> int:
    """Insert a row now, and return its new id."""
    key = connection.execute(insert, values, execution_options=_READ).inserted_primary_key
    assert key is not None
    return int(key[0])


def _execute(cursor: Any, statement: str, values: Any, context: DefaultExecutionContext) -> bool:
    """Return whether the statement is dealt with, so that SQLAlchemy does not run it."""
    held = context.execution_options.get("held")
    if held is not None and not _is_read(statement, context):
        held.append((statement, values))
    elif held:
        writes, held[:] = list(held), ()
        with cursor.connection.pipeline():
            for write in writes:
                cursor.connection.execute(*write)
            cursor.execute(statement, values)
    else:
        return False
    return True


def _hold_many(_: Any, statement: str, rows: Any, context: DefaultExecutionContext) -> bool:
    held = context.execution_options.get("held")
    if held is not None:
        held.extend((statement, values) for values in rows)
    return held is not None


def _is_read(statement: str, context: DefaultExecutionContext) -> bool:
    is_a_write = context.isinsert or context.isupdate or context.isdelete
    asks_for_its_id = "RETURNING" in statement  # as SQLAlchemy does, unless an insert is `inline`
    return bool(context.execution_options.get("is_read", asks_for_its_id or not is_a_write))


def _commit_with_the_writes(connection: Connection) -> None:
    if connection.get_execution_options().get("held"):
        connection.exec_driver_sql("COMMIT")
