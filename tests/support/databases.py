"""Empty databases of both kinds. PostgreSQL needs TEST_POSTGRES_URL, a server to create them on."""

import os
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from sqlalchemy import create_engine, make_url, text

from blackjack.house.operating.audit import Audit
from blackjack.store.address import parse_url
from blackjack.store.database import Database

FIXTURES = Path(__file__).parents[1] / "fixtures"  # written by released code: never edit one
POSTGRES_URL = os.environ.get("TEST_POSTGRES_URL")


@contextmanager
def empty_database(kind, folder):
    name = f"blackjack_{uuid4().hex}"
    if kind == "sqlite":
        yield f"sqlite:///{folder / name}.db"
        return
    server = create_engine(parse_url(POSTGRES_URL), isolation_level="AUTOCOMMIT")
    with server.connect() as connection:
        connection.execute(text(f"CREATE DATABASE {name}"))
    try:
        yield make_url(POSTGRES_URL).set(database=name).render_as_string(hide_password=False)
    finally:
        with server.connect() as connection:
            connection.execute(text(f"DROP DATABASE {name} WITH (FORCE)"))
        server.dispose()


def sql(url, statement, **parameters):
    with Database(url) as database, database.connect() as connection:
        result = connection.execute(text(statement), parameters)
        rows = result.all() if result.returns_rows else None
        connection.commit()
        return rows


def audit(url):
    with Database(url) as database, database.reading() as connection:
        return list(Audit().problems(connection))
