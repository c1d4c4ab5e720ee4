"""The commands that have taken effect, by their interactions' ids."""

from sqlalchemy import Connection, delete

from blackjack.store.queries.upserts import insert_if_new
from blackjack.store.schema import receipts


def add(db: Connection, interaction_id: int, at: float) -> bool:
    """Record an interaction. Return whether it is new."""
    return insert_if_new(db, receipts, interaction_id=interaction_id, at=at)


def drop(db: Connection, before: float) -> None:
    db.execute(delete(receipts).where(receipts.c.at < before))
