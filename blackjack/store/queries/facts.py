"""Small named values that belong to the deployment, not to any server."""

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from blackjack.store.schema import facts

_REPLACE = update(facts).where(facts.c.name == bindparam("key"))


def get(db: Connection, name: str) -> str | None:
    return db.scalars(select(facts.c.value).where(facts.c.name == name)).first()


def put(db: Connection, name: str, value: str) -> None:
    if not db.execute(_REPLACE, {"key": name, "value": value}).rowcount:
        db.execute(insert(facts).values(name=name, value=value))


def drop(db: Connection, *names: str) -> None:
    db.execute(delete(facts).where(facts.c.name.in_(names)))
