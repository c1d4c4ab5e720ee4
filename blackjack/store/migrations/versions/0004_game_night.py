"""Add tournaments, boards by period, bans, breaks and the admins' log."""

import time

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_RANKED_SECONDS = 90 * 86_400


def upgrade() -> None:
    op.add_column("guilds", sa.Column("reset_to", sa.BigInteger(), nullable=True))
    _add_to_accounts()
    _fill_accounts()
    _index_accounts()
    _add_scores()
    _add_stacks()
    _add_moderation()


def _add_to_accounts() -> None:
    counters = ("resets", "trophies", "decisions", "best_decisions")
    for column in (
        sa.Column("used_at", sa.Double(), nullable=False, server_default="0"),
        sa.Column("is_ranked", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("is_banned", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("break_until", sa.Double(), nullable=True),
        *(
            sa.Column(name, sa.BigInteger(), nullable=False, server_default="0")
            for name in counters
        ),
        sa.Column("accuracy", sa.Integer(), nullable=True),
    ):
        op.add_column("accounts", column)


def _fill_accounts() -> None:
    """A member's last use is the latest of their rounds and of the ledger rows that they caused."""
    op.execute(
        "UPDATE accounts SET"
        " resets = COALESCE((SELECT resets FROM guilds WHERE guilds.id = accounts.guild_id), 0),"
        " decisions = COALESCE((SELECT SUM(decisions) FROM stats"
        "  WHERE account_id = accounts.id), 0),"
        " best_decisions = COALESCE((SELECT SUM(best_decisions) FROM stats"
        "  WHERE account_id = accounts.id), 0),"
        " used_at = COALESCE((SELECT MAX(at) FROM ledger"
        "  WHERE account_id = accounts.id AND kind NOT IN ('admin', 'reset')), 0)"
    )
    last_round = (
        "(SELECT MAX(ended_at) FROM plays JOIN rounds ON rounds.id = plays.round_id"
        " WHERE plays.account_id = accounts.id)"
    )
    op.execute(f"UPDATE accounts SET used_at = {last_round} WHERE {last_round} > used_at")
    op.execute(
        "UPDATE accounts SET accuracy = 10000 * best_decisions / decisions WHERE decisions >= 100"
    )
    rank = sa.text("UPDATE accounts SET is_ranked = (user_id IS NOT NULL AND used_at > :since)")
    op.execute(rank.bindparams(since=time.time() - _RANKED_SECONDS))


def _index_accounts() -> None:
    for score in ("held", "net", "peak", "wins"):
        op.drop_index(f"accounts_by_{score}", "accounts")
    for score in ("held", "net", "peak", "wins", "trophies", "accuracy"):
        columns = ["guild_id", "is_ranked", score, "user_id"]
        op.create_index(f"accounts_by_{score}", "accounts", columns)
    op.create_index("accounts_by_resets", "accounts", ["guild_id", "resets"])
    op.create_index("accounts_by_use", "accounts", ["is_ranked", "used_at"])


def _add_scores() -> None:
    op.create_table(
        "scores",
        sa.Column("account_id", sa.BigInteger(), sa.ForeignKey("accounts.id"), primary_key=True),
        sa.Column("period", sa.Text(), primary_key=True),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("ends_at", sa.Double(), nullable=False),
        sa.Column("net", sa.BigInteger(), nullable=False),
        sa.Column("wins", sa.BigInteger(), nullable=False),
    )
    op.create_index("scores_by_age", "scores", ["ends_at"])
    for score in ("net", "wins"):
        op.create_index(f"scores_by_{score}", "scores", ["guild_id", "period", score, "account_id"])


def _add_stacks() -> None:
    counters = ("chips", "in_play", "forfeited", "rounds", "decisions", "best_decisions")
    op.create_table(
        "stacks",
        sa.Column("wallet", sa.Text(), primary_key=True),
        sa.Column("account_id", sa.BigInteger(), sa.ForeignKey("accounts.id"), primary_key=True),
        sa.Column("tournament_id", sa.BigInteger(), nullable=False),
        sa.Column("entered_at", sa.Double(), nullable=False),
        *(sa.Column(name, sa.BigInteger(), nullable=False) for name in counters),
        sa.Column("finished_at", sa.Double(), nullable=True),
        sa.Column("is_out", sa.Boolean(), nullable=False),
        sa.Column("game_id", sa.BigInteger(), nullable=True),
        sa.CheckConstraint("chips >= in_play", name="stack_covers_its_stakes"),
    )
    op.create_index("stacks_by_account", "stacks", ["account_id"])
    op.create_index("stacks_by_tournament", "stacks", ["tournament_id"])
    op.create_index("stacks_by_age", "stacks", ["entered_at"])


def _add_moderation() -> None:
    op.create_table(
        "exclusions",
        sa.Column("digest", sa.Text(), primary_key=True),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("until", sa.Double(), nullable=True),
    )
    op.create_table(
        "admin_log",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("deed", sa.Text(), nullable=False),
        sa.Column("actor_id", sa.BigInteger(), sa.ForeignKey("accounts.id"), nullable=False),
        sa.Column("subject_id", sa.BigInteger(), sa.ForeignKey("accounts.id"), nullable=True),
        sa.Column("details", sa.Text(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("admin_log_by_guild", "admin_log", ["guild_id", "id"])
    op.create_index("admin_log_by_age", "admin_log", ["at"])
    op.create_index("admin_log_by_actor", "admin_log", ["actor_id"])
    op.create_index("admin_log_by_subject", "admin_log", ["subject_id"])
