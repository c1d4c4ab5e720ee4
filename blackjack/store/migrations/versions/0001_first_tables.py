"""Create the first tables."""

import secrets
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "accounts",
        sa.Column("id", _SERIAL, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("balance", sa.BigInteger(), nullable=False),
        sa.Column("in_play", sa.BigInteger(), nullable=False),
        sa.Column("net", sa.BigInteger(), nullable=False),
        sa.Column("peak", sa.BigInteger(), nullable=False),
        sa.Column("wins", sa.BigInteger(), nullable=False),
        sa.Column("streak", sa.BigInteger(), nullable=False),
        sa.Column("daily_at", sa.Double(), nullable=True),
        sa.Column("rescue_at", sa.Double(), nullable=True),
        sa.CheckConstraint("balance >= 0", name="balance_is_not_negative"),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("accounts_by_balance", "accounts", ["guild_id", "balance", "user_id"])
    op.create_index("accounts_by_net", "accounts", ["guild_id", "net", "user_id"])
    op.create_index("accounts_by_peak", "accounts", ["guild_id", "peak", "user_id"])
    op.create_index("accounts_by_user", "accounts", ["user_id", "guild_id"], unique=True)
    op.create_index("accounts_by_wins", "accounts", ["guild_id", "wins", "user_id"])
    op.create_table(
        "facts",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "games",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("mode", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("has_free_seat", sa.Boolean(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("version", sa.BigInteger(), nullable=False),
        sa.Column("round_id", sa.BigInteger(), nullable=True),
        sa.Column("message_id", sa.BigInteger(), nullable=True),
        sa.Column("reachable", sa.Boolean(), nullable=False),
        sa.Column("reminder_id", sa.BigInteger(), nullable=True),
        sa.Column("changed_at", sa.Double(), nullable=False),
        sa.Column("wake_at", sa.Double(), nullable=True),
        sa.Column("downtime", sa.Double(), nullable=False),
        sa.Column("redraw_at", sa.Double(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("games_by_channel", "games", ["channel_id"])
    op.create_index("games_by_guild", "games", ["guild_id"])
    op.create_index("games_by_round", "games", ["round_id"])
    op.create_index("games_to_redraw", "games", ["redraw_at"], **_where("redraw_at IS NOT NULL"))
    op.create_index("games_to_wake", "games", ["wake_at"])
    op.create_table(
        "guilds",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("options", sa.Text(), nullable=False),
        sa.Column("resets", sa.BigInteger(), nullable=False),
        sa.Column("left_at", sa.Double(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "rounds",
        sa.Column("id", _SERIAL, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("record", sa.Text(), nullable=False),
        sa.Column("ended_at", sa.Double(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("rounds_by_age", "rounds", ["ended_at"])
    op.create_index("rounds_by_guild", "rounds", ["guild_id"])
    op.create_table(
        "tombstones",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("digest"),
    )
    op.create_table(
        "ledger",
        sa.Column("id", _SERIAL, nullable=False),
        sa.Column("account_id", sa.BigInteger(), nullable=False),
        sa.Column("round_id", sa.BigInteger(), nullable=True),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"],
            ["accounts.id"],
        ),
        sa.ForeignKeyConstraint(
            ["round_id"],
            ["rounds.id"],
        ),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ledger_by_account", "ledger", ["account_id"])
    op.create_index(
        "ledger_by_age", "ledger", ["at"], **_where("round_id IS NULL AND kind <> 'checkpoint'")
    )
    op.create_index("ledger_by_round", "ledger", ["round_id"], **_where("round_id IS NOT NULL"))
    op.create_index(
        "one_checkpoint", "ledger", ["account_id"], unique=True, **_where("kind = 'checkpoint'")
    )
    op.create_index(
        "one_payout", "ledger", ["round_id", "account_id"], unique=True, **_where("kind = 'payout'")
    )
    op.create_table(
        "plays",
        sa.Column("round_id", sa.BigInteger(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("account_id", sa.BigInteger(), nullable=False),
        sa.Column("ungraded", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"],
            ["accounts.id"],
        ),
        sa.ForeignKeyConstraint(["round_id"], ["rounds.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("round_id", "seat"),
    )
    op.create_index("plays_by_account", "plays", ["account_id", "round_id"])
    op.create_index("plays_to_grade", "plays", ["round_id"], **_where("ungraded"))
    op.create_table(
        "seats",
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("game_id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("user_id", "channel_id"),
    )
    op.create_index("seats_by_game", "seats", ["game_id"])
    op.create_table(
        "stats",
        sa.Column("account_id", sa.BigInteger(), nullable=False),
        sa.Column("mode", sa.Text(), nullable=False),
        sa.Column("wins", sa.BigInteger(), nullable=False),
        sa.Column("draws", sa.BigInteger(), nullable=False),
        sa.Column("losses", sa.BigInteger(), nullable=False),
        sa.Column("blackjacks", sa.BigInteger(), nullable=False),
        sa.Column("decisions", sa.BigInteger(), nullable=False),
        sa.Column("best_decisions", sa.BigInteger(), nullable=False),
        sa.Column("result", sa.Double(), nullable=False),
        sa.Column("expected", sa.Double(), nullable=False),
        sa.Column("mistakes", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"],
            ["accounts.id"],
        ),
        sa.PrimaryKeyConstraint("account_id", "mode"),
    )
    _forbid_ledger_edits()
    add_key = sa.text("INSERT INTO facts (name, value) VALUES ('tombstone key', :key)")
    op.execute(add_key.bindparams(key=secrets.token_hex(32)))


def _where(condition: str) -> dict[str, Any]:
    return {"sqlite_where": sa.text(condition), "postgresql_where": sa.text(condition)}


def _forbid_ledger_edits() -> None:
    trigger = "CREATE TRIGGER ledger_is_never_edited BEFORE UPDATE ON ledger"
    if op.get_bind().dialect.name == "sqlite":
        op.execute(f"{trigger} BEGIN SELECT RAISE(ABORT, 'ledger rows are never edited'); END")
        return
    op.execute(
        "CREATE FUNCTION refuse_ledger_edit() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
        "RAISE integrity_constraint_violation USING MESSAGE = 'ledger rows are never edited'; "
        "END $$"
    )
    op.execute(f"{trigger} FOR EACH ROW EXECUTE FUNCTION refuse_ledger_edit()")
