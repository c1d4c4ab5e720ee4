"""Migrating a database, with the audit as a condition."""

import sys
from contextlib import suppress

from blackjack.child_process import start_module
from blackjack.house.chips.audit import find_problems
from blackjack.store.database import Database
from blackjack.store.migrate import REVISIONS, migrate, stored_revision


def upgrade(database: Database) -> None:
    migrate(database, find_problems)


def upgrade_in_child_process(database: Database) -> None:
    """`upgrade` for a long-lived process, which would otherwise keep Alembic's 8 MB for good."""
    if stored_revision(database) != REVISIONS[-1]:
        url = database.url.render_as_string(hide_password=False)
        start_module("blackjack.house.upgrade").communicate(url.encode())
    upgrade(database)  # nothing is left to do, unless the child failed; this then says why


if __name__ == "__main__":
    with suppress(Exception), Database(sys.stdin.buffer.read().decode()) as _database:
        upgrade(_database)
