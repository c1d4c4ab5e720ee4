"""Migrating a database, with the audit as a condition."""

import sys
import time
from contextlib import suppress

from blackjack.child_process import start_module
from blackjack.house.chips.audit import find_problems
from blackjack.store.database import Database
from blackjack.store.errors import DatabaseInUseError
from blackjack.store.leases import WAIT_SECONDS, is_anyone_serving
from blackjack.store.migrate import REVISIONS, migrate, stored_revision


def upgrade(database: Database) -> None:
    migrate(database, find_problems)


def upgrade_in_child_process(database: Database) -> None:
    """`upgrade` for a long-lived process, which would otherwise keep Alembic's 8 MB for good."""
    _wait_for_older_processes(database)
    if stored_revision(database) != REVISIONS[-1]:
        url = database.url.render_as_string(hide_password=False)
        start_module("blackjack.house.upgrade").communicate(url.encode())
    upgrade(database)  # nothing is left to do, unless the child failed; this then says why


def _wait_for_older_processes(database: Database) -> None:
    """On PostgreSQL, a process of an older release may still be serving, and could not go on."""
    for _ in range(WAIT_SECONDS):
        if database.path or stored_revision(database) in (None, REVISIONS[-1]):
            return
        with database.reading() as db:
            if not is_anyone_serving(db):
                return
        time.sleep(1)
    raise DatabaseInUseError("This release must upgrade the database. Stop the older ones first.")


if __name__ == "__main__":
    with suppress(Exception), Database(sys.stdin.buffer.read().decode()) as _database:
        upgrade(_database)
