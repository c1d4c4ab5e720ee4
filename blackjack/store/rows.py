"""Reading and writing one row of a table by its primary key."""

from sqlalchemy import Connection, Table, bindparam, insert, select, update

from blackjack.store.schema import AnyRow
from blackjack.store.statements import Statement


class Rows:
    def __init__(self, table: Table) -> None:
        self._names = table.primary_key.columns.keys()
        self._parameters = [f"key_{name}" for name in self._names]
        is_the_row = [table.c[name] == bindparam(f"key_{name}") for name in self._names]
        self._select = Statement(select(table).where(*is_the_row))
        self._update = Statement(update(table).where(*is_the_row))
        self._insert = Statement(insert(table))

    def get(self, db: Connection, *key: object) -> AnyRow | None:
        return self._select.first(db, dict(zip(self._parameters, key, strict=True)))

    def put(self, db: Connection, *key: object, **values: object) -> None:
        """Change the row, or add it. Transactions take turns by server, so this cannot race."""
        which = dict(zip(self._parameters, key, strict=True))
        if not self._update.run(db, which | values):
            self._insert.run(db, dict(zip(self._names, key, strict=True)) | values)
