"""Mark private rounds, keep seats by server, and note whose database this is."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    _mark_private_rounds()
    _keep_seats_by_server()
    _note_application()


def _mark_private_rounds() -> None:
    """Nothing tells which stored rounds were private, so each one that could have been is."""
    op.add_column(
        "rounds", sa.Column("is_private", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.execute(
        "UPDATE rounds SET is_private = true WHERE mode <> 'final'"
        " AND (SELECT count(*) FROM plays WHERE plays.round_id = rounds.id) = 1"
    )


def _keep_seats_by_server() -> None:
    db = op.get_bind()
    found = "SELECT seats.*, games.guild_id FROM seats JOIN games ON games.id = seats.game_id"
    rows = [dict(row) for row in db.execute(sa.text(found)).mappings()]
    op.drop_table("seats")
    game = sa.ForeignKey("games.id", ondelete="CASCADE")
    seats = op.create_table(
        "seats",
        sa.Column("user_id", sa.BigInteger(), primary_key=True),
        sa.Column("channel_id", sa.BigInteger(), primary_key=True),
        sa.Column("guild_id", sa.BigInteger(), primary_key=True),
        sa.Column("game_id", sa.BigInteger(), game, nullable=False),
    )
    op.create_index("seats_by_game", "seats", ["game_id"])
    op.bulk_insert(seats, rows)


def _note_application() -> None:
    """Each sync has left the application's id. If there are several, the next start decides."""
    db = op.get_bind()
    names = db.scalars(sa.text("SELECT name FROM facts WHERE name LIKE 'commands %'"))
    if len(ids := {name.split()[1] for name in names}) == 1:
        db.execute(sa.text("INSERT INTO facts VALUES ('application', :id)"), {"id": ids.pop()})
