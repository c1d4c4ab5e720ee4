"""The statements that every press runs: SQLAlchemy writes them once, and the driver runs them.

`Connection.execute` costs three times what SQLite takes to run one of these. Use it for all the
rest, and for what this cannot do: `IN` with a list of values, a column's default that is a
function, and any type that needs converting, but for booleans.
"""

from collections import namedtuple
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from sqlalchemy import Boolean, Connection, Dialect, Insert, Select, Update, exc
from sqlalchemy.engine.interfaces import DBAPICursor
from sqlalchemy.sql.compiler import SQLCompiler

from blackjack.store.schema import AnyRow

Values = Mapping[str, object]


class _Compiled(NamedTuple):
    sql: str
    fixed: Values  # those written in the statement, and the columns' defaults
    order: list[str] | None  # for a driver that takes values by position


class Statement:
    def __init__(self, statement: Select[*tuple[Any, ...]] | Insert | Update) -> None:
        self._statement = statement
        self._compiled: dict[tuple[str, ...], _Compiled] = {}
        columns = statement.exported_columns
        row_class: Any = namedtuple  # whose fields a type checker cannot know
        self._make_row: Callable[..., AnyRow] = row_class("Row", columns.keys())
        self._booleans = [n for n, column in enumerate(columns) if isinstance(column.type, Boolean)]

    def run(self, db: Connection, values: Values) -> int:
        """Returns the number of rows changed. For a statement with RETURNING, use `rows`."""
        return self._execute(db, values).rowcount

    def rows(self, db: Connection, values: Values) -> list[AnyRow]:
        cursor = self._execute(db, values)
        try:
            return [self._row(list(found)) for found in cursor.fetchall()]
        except db.dialect.loaded_dbapi.Error as error:
            raise _wrap_driver_error(db, error) from error

    def first(self, db: Connection, values: Values) -> AnyRow | None:
        return next(iter(self.rows(db, values)), None)

    def _execute(self, db: Connection, values: Values) -> DBAPICursor:
        key = (db.dialect.name, *values)
        if (compiled := self._compiled.get(key)) is None:
            compiled = self._compiled[key] = self._compile(db.dialect, list(values))
        sql, fixed, order = compiled
        named = {**fixed, **values}
        return run_on_driver(db, sql, named if order is None else [*map(named.__getitem__, order)])

    def _compile(self, dialect: Dialect, names: list[str]) -> _Compiled:
        compiled = self._statement.compile(dialect=dialect, column_keys=names)
        assert isinstance(compiled, SQLCompiler)
        if unknown := set(names) - set(compiled.bind_names.values()):
            raise KeyError(f"the statement has no {', '.join(sorted(unknown))}")
        fixed = {n: bind.value for bind, n in compiled.bind_names.items() if not bind.required}
        with_defaults: list[Any] = list(compiled.insert_prefetch)
        fixed |= {column.name: column.default.arg for column in with_defaults}
        return _Compiled(compiled.string, fixed, compiled.positiontup)

    def _row(self, found: list[Any]) -> AnyRow:
        for place in self._booleans:  # which SQLite stores as numbers
            found[place] = None if found[place] is None else bool(found[place])
        return self._make_row(*found)


def run_on_driver(db: Connection, sql: str, values: Any = ()) -> DBAPICursor:
    """Each text keeps its cursor, and so what psycopg has learnt of its types."""
    if not db.in_transaction():
        db.begin()
    cursors: dict[str, DBAPICursor] = db.info.setdefault("cursors", {})
    try:
        if sql not in cursors:
            cursors[sql] = db.connection.cursor()
        cursors[sql].execute(sql, values)
    except db.dialect.loaded_dbapi.Error as error:
        raise _wrap_driver_error(db, error) from error
    return cursors[sql]


def _wrap_driver_error(db: Connection, error: Any) -> Exception:
    if is_lost := db.dialect.is_disconnect(error, db.connection, None):
        db.invalidate(error)
    base = db.dialect.loaded_dbapi.Error
    wrapped: Exception = exc.DBAPIError.instance(
        None, None, error, base, connection_invalidated=is_lost
    )
    return wrapped
