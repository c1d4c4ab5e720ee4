"""Migrating a database, with the audit as a condition."""

import time

from blackjack.errors import DatabaseInUseError
from blackjack.house.operating.audit import find_problems
from blackjack.store.database import Database
from blackjack.store.leases import WAIT_SECONDS, is_anyone_serving
from blackjack.store.migrate import REVISIONS, migrate, stored_revision


def upgrade(database: Database) -> None:
    _wait_for_older_processes(database)
    migrate(database, find_problems)


def _wait_for_older_processes(database: Database) -> None:
    """Wait until no process serves a PostgreSQL database that is about to change under it."""
    for _ in range(WAIT_SECONDS):
        if database.path or stored_revision(database) in (None, REVISIONS[-1]):
            return
        with database.reading() as db:
            if not is_anyone_serving(db):
                return
        time.sleep(1)
    raise DatabaseInUseError("This release must upgrade the database. Stop the older ones first.")
