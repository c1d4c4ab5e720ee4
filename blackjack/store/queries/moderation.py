"""Bans, breaks, and the log of what admins have done."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, delete, insert, select

from blackjack.store import schema
from blackjack.store.queries.rows import Rows
from blackjack.store.queries.shards import in_shards
from blackjack.store.schema import AnyRow, accounts, admin_log
from blackjack.values.shards import Shards

exclusions = Rows(schema.exclusions)

_actors, _subjects = accounts.alias("actors"), accounts.alias("subjects")
_NAMED_LOG = (
    select(admin_log, _actors.c.name.label("actor"), _subjects.c.name.label("subject"))
    .join_from(admin_log, _actors, _actors.c.id == admin_log.c.actor_id)
    .outerjoin(_subjects, _subjects.c.id == admin_log.c.subject_id)
    .order_by(admin_log.c.id.desc())
)


def lift(db: Connection, digest: str) -> None:
    db.execute(delete(schema.exclusions).where(schema.exclusions.c.digest == digest))


def add_to_log(db: Connection, **values: object) -> None:
    db.execute(insert(admin_log), values)


def log_page(db: Connection, guild_id: int, offset: int, limit: int) -> Sequence[AnyRow]:
    """A page of the log, newest first, with the names of each actor and subject."""
    its = _NAMED_LOG.where(admin_log.c.guild_id == guild_id)
    return db.execute(its.offset(offset).limit(limit)).all()


def drop_expired(db: Connection, shards: Shards, log_before: float, now: float) -> None:
    is_old = (admin_log.c.at < log_before, in_shards(shards, admin_log.c.guild_id))
    db.execute(delete(admin_log).where(*is_old))
    db.execute(delete(schema.exclusions).where(schema.exclusions.c.until < now))


def exclusions_among(db: Connection, digests: Collection[str]) -> dict[str, float | None]:
    """When each of those bans and breaks ends, for the ones that exist. A ban has None."""
    its = schema.exclusions.c
    rows = db.execute(select(its.digest, its.until).where(its.digest.in_(digests)))
    return {row.digest: row.until for row in rows}
