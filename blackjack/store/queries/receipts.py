"""The commands that have taken effect, by their interactions' ids."""

from sqlalchemy import Connection, delete, insert, select

from blackjack.store.schema import receipts


def add(db: Connection, interaction_id: int, at: float) -> bool:
    """Says whether it is new. The caller holds the server's lock, so two cannot both be."""
    if db.scalar(select(receipts.c.at).filter_by(interaction_id=interaction_id)) is not None:
        return False
    db.execute(insert(receipts), {"interaction_id": interaction_id, "at": at})
    return True


def drop(db: Connection, before: float) -> None:
    db.execute(delete(receipts).where(receipts.c.at < before))
