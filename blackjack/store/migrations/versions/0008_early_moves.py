"""Note when an early move was chosen, count each seat's rounds, and keep one kind of removal."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("plays", sa.Column("chose_at", sa.Integer(), nullable=True))
    db, update = op.get_bind(), sa.text("UPDATE games SET state = :state WHERE id = :id")
    for game in db.execute(sa.text("SELECT id, state FROM games")).all():
        try:
            state = json.loads(game.state)
            for seat in state["seats"]:
                seat["rounds"] = seat.get("wins", 0)  # the others were never counted
            for event in state["events"]:
                if event["what"] == "to be removed":
                    event["what"] = "removed"
        except (AttributeError, LookupError, TypeError, ValueError):
            continue  # it is no table, or was unreadable before
        db.execute(update, {"id": game.id, "state": json.dumps(state, separators=(",", ":"))})
