"""Small named values that belong to the deployment, not to any server."""

from sqlalchemy import Connection, delete, select

from blackjack.store.queries import upserts
from blackjack.store.schema import facts


def get(db: Connection, name: str) -> str | None:
    return db.scalars(select(facts.c.value).where(facts.c.name == name)).first()


def put(db: Connection, name: str, value: str) -> None:
    upserts.put(db, facts, name=name, value=value)


def drop(db: Connection, *names: str) -> None:
    db.execute(delete(facts).where(facts.c.name.in_(names)))
