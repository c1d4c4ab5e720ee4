"""Keep the keys of a host's adjustments, and mark simulated rounds."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "adjustments",
        sa.Column("digest", sa.Text(), primary_key=True),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("terms", sa.Text(), nullable=False),
    )
    op.add_column(
        "rounds", sa.Column("is_simulated", sa.Boolean(), nullable=False, server_default=sa.false())
    )
