"""Add the daily challenge, practice, and what each member knows of the chart."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "progress",
        _account_id(),
        sa.Column("cell", sa.Text(), primary_key=True),
        sa.Column("seen_at", sa.Double(), nullable=False),
        sa.Column("is_shaky", sa.Boolean(), nullable=False),
        sa.Column("due_at", sa.Double(), nullable=True),
        sa.Column("schedule", sa.Text(), nullable=True),
        sa.Column("misses", sa.BigInteger(), nullable=False),
        sa.Column("cost", sa.Double(), nullable=False),
        sa.Column("wrong_move", sa.Text(), nullable=True),
        sa.Column("better_move", sa.Text(), nullable=True),
    )
    op.create_table("practices", _account_id(), sa.Column("state", sa.Text(), nullable=False))
    op.create_table(
        "challenges",
        sa.Column("guild_id", sa.BigInteger(), primary_key=True),
        sa.Column("day", sa.Integer(), primary_key=True),
        sa.Column("state", sa.Text(), nullable=False),
    )
    op.create_table(
        "attempts",
        _account_id(),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("score", sa.Integer(), nullable=True),
        sa.Column("state", sa.Text(), nullable=False),
    )
    op.create_index("attempts_by_score", "attempts", ["guild_id", "day", "score", "account_id"])


def _account_id() -> sa.Column[int]:
    return sa.Column("account_id", sa.BigInteger(), sa.ForeignKey("accounts.id"), primary_key=True)
