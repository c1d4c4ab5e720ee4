"""`audit`, `backup`, `restore`, `restored`, `copy-db` and `hand-over`."""

import argparse
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from blackjack.cli.console import CommandError, Commands

if TYPE_CHECKING:
    from blackjack.store.database import Database


def add_commands(commands: Commands) -> None:
    audit = commands.add_parser("audit", help="check balances and payments at DATABASE_URL")
    audit.set_defaults(run=_audit)
    backup = commands.add_parser("backup", help="copy the SQLite database, even while it is in use")
    backup.add_argument("file", type=Path)
    backup.set_defaults(run=_backup)
    restore = commands.add_parser("restore", help="put a backup in place of the SQLite database")
    restore.add_argument("file")
    restore.set_defaults(run=_restore)
    restored = commands.add_parser(
        "restored",
        help="after a restore by other means: end its games",
        description="This restores nothing. Run it once an older copy is at DATABASE_URL: members "
        "may have seen its seeds, so this ends its games and returns their stakes. It also "
        "puts a database that copy-db has moved back in use.",
    )
    restored.set_defaults(run=_restored)
    copy = commands.add_parser("copy-db", help="move all data to an empty database")
    copy.add_argument("source", metavar="FROM", help="a database URL, or a SQLite file")
    copy.add_argument("target", metavar="TO", help="the same")
    copy.set_defaults(run=_copy)
    hand_over = commands.add_parser(
        "hand-over",
        help="give the data to another Discord application",
        description="Give the data at DATABASE_URL to another Discord application, whose token "
        "it will then take. Run it again to correct a mistake.",
    )
    hand_over.add_argument("id", metavar="APPLICATION_ID", type=_application_id)
    hand_over.set_defaults(run=_hand_over)


def _audit(_: argparse.Namespace) -> int:
    from blackjack.house.operating.audit import Audit

    audit, problems = Audit(), 0
    with _open() as database:
        _require_live_data(database)
        with database.reading() as db:
            for problem in audit.problems(db):
                problems += 1
                print(problem)
    verdict = f"problems found: {problems:,}" if problems else "the books balance"
    print(f"Checked {audit.accounts:,} accounts and {audit.rounds:,} rounds: {verdict}.")
    return 1 if problems else 0


def _backup(arguments: argparse.Namespace) -> None:
    from blackjack.store.backups import backup

    with _open() as database:
        _require_live_data(database)
        backup(database, arguments.file.expanduser())
    print(f"Backed up {database} to {arguments.file}.")


def _restore(arguments: argparse.Namespace) -> None:
    from blackjack.store.backups import put_in_place
    from blackjack.store.migrate import require_data

    with _open() as database, _open(arguments.file) as copy:
        require_data(copy)
        if kept := put_in_place(database, copy):
            print(f"The database that it replaces is now {kept}. Delete that when you are sure.")
    _restored(arguments)


def _restored(_: argparse.Namespace) -> None:
    from blackjack.house.operating.restoring import contents, put_back_in_use
    from blackjack.store.migrate import require_data

    with _open() as database:
        require_data(database)
        ended = put_back_in_use(database)
        with database.reading() as db:
            print(f"{database} is ready: {contents(db)}.")
    print(f"Games ended, with their stakes returned: {ended:,}.")


def _hand_over(arguments: argparse.Namespace) -> None:
    from blackjack.house.operating.application import hand_over

    with _open() as database:
        _require_live_data(database)
        former = hand_over(database, arguments.id)
    print(
        f"{database} now belongs to application {arguments.id}, and no longer to {former}."
        if former
        else f"{database} now belongs to application {arguments.id}."
    )
    print("Start the bot with its token. Each server keeps its chips, and must add that bot.")


def _application_id(text: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,19}", text):
        raise argparse.ArgumentTypeError(
            "that is no Application ID; copy it from General Information in the Portal"
        )
    return int(text)


def _copy(arguments: argparse.Namespace) -> None:
    from blackjack.house.operating.audit import find_problems
    from blackjack.store.copying import copy_database

    with _open(arguments.source) as source, _open(arguments.target) as target:
        rows = copy_database(source, target, find_problems)
    print(f"Moved {sum(rows.values()):,} rows from {source} to {target}.")
    print("Point DATABASE_URL at the copy, run `blackjack audit`, and start the bot.")


def _require_live_data(database: "Database") -> None:
    from blackjack.store.migrate import require_data
    from blackjack.store.moves import refuse_if_moved

    require_data(database)
    with database.reading() as db:
        refuse_if_moved(db)


@contextmanager
def _open(address: str | None = None) -> Iterator["Database"]:
    """The database at `address`, or at DATABASE_URL. Its errors become one line."""
    from blackjack import errors, settings
    from blackjack.settings import sources
    from blackjack.store.database import Database

    try:
        if not address:
            address = settings.database_url(sources.read_values())
            for warning in sources.misspelling_warnings():
                print(warning, file=sys.stderr)
        elif "://" not in address and re.match(r"[^/\\:]+:[^/\\]*@", address):
            raise CommandError("that looks like a PostgreSQL URL without its postgresql://")
        with Database(address if "://" in address else f"sqlite:///{address}") as database:
            yield database
    except (
        sources.SettingsError,
        errors.DatabaseInUseError,
        errors.DatabaseUnavailableError,
        errors.UnusableDatabaseError,
    ) as error:
        raise CommandError(str(error)) from None
