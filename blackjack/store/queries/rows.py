"""Reading and writing one row of a table by its primary key."""

from sqlalchemy import Connection, Table, bindparam, delete, insert, select, update

from blackjack.store.schema import AnyRow
from blackjack.store.trips import count_changes


class Rows:
    def __init__(self, table: Table) -> None:
        self._names = table.primary_key.columns.keys()
        self._parameters = [f"key_{name}" for name in self._names]
        is_the_row = [table.c[name] == bindparam(f"key_{name}") for name in self._names]
        self._select = select(table).where(*is_the_row)
        self._update = update(table).where(*is_the_row)
        self._delete = delete(table).where(*is_the_row)
        self._insert = insert(table)

    def get(self, db: Connection, *key: object) -> AnyRow | None:
        return db.execute(self._select, dict(zip(self._parameters, key, strict=True))).first()

    def put(self, db: Connection, *key: object, **values: object) -> None:
        """Change the row, or add it. Transactions take turns by server, so this cannot race."""
        which = dict(zip(self._parameters, key, strict=True))
        if not count_changes(db, self._update, which | values):
            db.execute(self._insert, dict(zip(self._names, key, strict=True)) | values)

    def remove(self, db: Connection, *key: object) -> None:
        db.execute(self._delete, dict(zip(self._parameters, key, strict=True)))
