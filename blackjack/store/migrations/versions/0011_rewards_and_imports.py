"""Keep roles for chips, imports of balances, each day's sums, and names without accounts."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column(
        "accounts", sa.Column("is_open", sa.Boolean(), nullable=False, server_default=sa.true())
    )
    op.add_column("accounts", sa.Column("played_on", sa.Integer(), nullable=True))
    op.create_index("accounts_by_play", "accounts", ["guild_id", "played_on"])
    is_nameless = sa.text("name = ''")
    op.create_index(
        "accounts_never_used",
        "accounts",
        ["used_at"],
        sqlite_where=is_nameless,
        postgresql_where=is_nameless,
    )
    sums = ("given", "lost", "spent", "bets", "result", "expected", "mistakes")
    op.create_table(
        "days",
        sa.Column("guild_id", sa.BigInteger(), primary_key=True),
        sa.Column("day", sa.Integer(), primary_key=True),
        sa.Column("rounds", sa.BigInteger(), nullable=False),
        *(sa.Column(name, sa.Double(), nullable=False) for name in sums),
    )
    op.create_table(
        "rewards",
        sa.Column("guild_id", sa.BigInteger(), primary_key=True),
        sa.Column("role_id", sa.BigInteger(), primary_key=True),
        sa.Column("price", sa.BigInteger(), nullable=False),
        sa.Column("days", sa.Integer(), nullable=False),
    )
    op.create_table(
        "purchases",
        sa.Column("guild_id", sa.BigInteger(), primary_key=True),
        sa.Column("user_id", sa.BigInteger(), primary_key=True),
        sa.Column("role_id", sa.BigInteger(), primary_key=True),
        sa.Column("buyer_id", sa.BigInteger(), sa.ForeignKey("accounts.id"), nullable=True),
        sa.Column("paid", sa.BigInteger(), nullable=False),
        sa.Column("days", sa.Integer(), nullable=False),
        sa.Column("ends_at", sa.Double(), nullable=True),
        sa.Column("due_at", sa.Double(), nullable=False),
    )
    op.create_index("purchases_by_buyer", "purchases", ["buyer_id"])
    op.create_index("purchases_due", "purchases", ["due_at"])
    op.create_table(
        "import_batches",
        sa.Column("guild_id", sa.BigInteger(), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("import_id", sa.BigInteger(), nullable=False),
        sa.Column("read_at", sa.Double(), nullable=False),
        sa.Column("is_confirmed", sa.Boolean(), nullable=False),
        sa.Column("members", sa.Integer(), nullable=False),
        sa.Column("balances", sa.Text(), nullable=False),
    )
