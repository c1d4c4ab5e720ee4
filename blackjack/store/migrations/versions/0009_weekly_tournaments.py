"""Keep weekly series, who cancelled a tournament, and who bet for themselves."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    for name in ("absences", "chips_before"):
        op.add_column(
            "stacks", sa.Column(name, sa.BigInteger(), nullable=False, server_default="0")
        )
    for table, name in (("stacks", "stands_by"), ("tournaments", "by_moderator")):
        op.add_column(
            table, sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    op.add_column("tournaments", sa.Column("starts_at", sa.Double(), nullable=True))
    op.add_column("tournaments", sa.Column("series_id", sa.BigInteger(), nullable=True))
    # SQLite takes a foreign key only within the column's own clause.
    op.execute("ALTER TABLE tournaments ADD COLUMN canceller_id BIGINT REFERENCES accounts (id)")
    op.create_index("tournaments_by_canceller", "tournaments", ["canceller_id"])
    op.execute("UPDATE tournaments SET by_moderator = TRUE")  # so they keep their trophies
    op.execute("UPDATE tournaments SET ending = 'too few played' WHERE ending = 'nobody played'")
    op.create_table(
        "series",
        sa.Column("id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("opener_id", sa.BigInteger(), sa.ForeignKey("accounts.id"), nullable=False),
        sa.Column("locale", sa.Text(), nullable=False),
        sa.Column("may_attach", sa.Boolean(), nullable=False),
        sa.Column("rounds", sa.Integer(), nullable=False),
        sa.Column("prize", sa.BigInteger(), nullable=False),
        sa.Column("timezone", sa.Text(), nullable=False),
        sa.Column("local_start", sa.Text(), nullable=False),
        sa.Column("unplayed", sa.Integer(), nullable=False),
        sa.Column("opens_at", sa.Double(), nullable=False),
    )
    op.create_index("series_by_guild", "series", ["guild_id"])
    op.create_index("series_by_opener", "series", ["opener_id"])
    op.create_index("series_to_open", "series", ["opens_at"])
