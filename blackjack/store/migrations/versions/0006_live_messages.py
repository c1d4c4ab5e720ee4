"""Split each game into a live message and a table or a tournament."""

import json
import secrets
import time
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_TABLE_FIELDS = (
    *("phase", "options", "seats", "host_id", "locked", "events"),
    *("next_seed", "round_number", "lineup", "simulated"),
)
_LONGEST_TABLE_WAIT = 600  # used only if a message is lost before the table's next change
_ACCOUNT = sa.text("SELECT id FROM accounts WHERE guild_id = :guild AND user_id = :user")


def upgrade() -> None:
    op.add_column("games", sa.Column("message", sa.Text(), nullable=False, server_default=""))
    tournaments = _add_tournaments()
    db, rows = op.get_bind(), {}
    update = sa.text("UPDATE games SET message = :message, state = :state WHERE id = :id")
    # A tournament's own row comes last, so that it replaces its tables' copies.
    for game in db.execute(sa.text("SELECT * FROM games ORDER BY mode = 'tournament'")).all():
        try:
            old = json.loads(game.state)
            message = _message(game, old)
            state = "" if game.mode == "tournament" else _encoded(_table(game, old))
            if old.get("tournament"):
                rows[old["tournament"]["id"]] = _tournament(game, old)
        except (AttributeError, LookupError, TypeError, ValueError):
            continue  # it was unreadable before, and stays as it is for the operator
        db.execute(update, {"id": game.id, "message": _encoded(message), "state": state})
    op.bulk_insert(tournaments, list(rows.values()))
    _set_aside_rounds_without_a_game()


def _add_tournaments() -> sa.Table:
    table = op.create_table(
        "tournaments",
        sa.Column("id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("changed_at", sa.Double(), nullable=False),
        sa.Column("options", sa.Text(), nullable=False),
        sa.Column("opener_id", sa.BigInteger(), sa.ForeignKey("accounts.id"), nullable=True),
        sa.Column("rounds", sa.Integer(), nullable=False),
        sa.Column("sign_up_seconds", sa.Integer(), nullable=False),
        sa.Column("prize", sa.BigInteger(), nullable=False),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("ending", sa.Text(), nullable=True),
        sa.Column("steps", sa.Integer(), nullable=False),
    )
    op.create_index("tournaments_by_guild", "tournaments", ["guild_id"])
    op.create_index("tournaments_by_opener", "tournaments", ["opener_id"])
    return table


def _message(game: Any, old: dict[str, Any]) -> dict[str, Any]:
    kept = ("posts", "is_private", "may_attach", "after_alarm", "reminded", "announced")
    return {name: old[name] for name in kept} | {
        "locale": old.get("locale", ""),
        "is_user_install": old.get("is_a_guest", False),
        "has_one_player": sum(seat["member_id"] >= 0 for seat in old["seats"]) == 1,
        "allowance": old["wait"] and _allowance(game, old),
    }


def _allowance(game: Any, old: dict[str, Any]) -> dict[str, Any]:
    if game.mode != "tournament":
        is_a_turn = old["wait"]["awaited"] in ("move", "insurance")
        return {"wait": old["wait"], "seconds": _LONGEST_TABLE_WAIT, "checks_message": is_a_turn}
    tournament = old["tournament"]
    stage = tournament.get("stage", "sign-up")
    timed = {"sign-up": tournament["sign_up_seconds"], "qualifier": tournament["rounds"] * 45}
    if_unseen = "keep time" if stage in timed else "run on"
    return {"wait": {"awaited": stage}, "seconds": timed.get(stage, 1), "if_unseen": if_unseen}


def _table(game: Any, old: dict[str, Any]) -> dict[str, Any]:
    wallet = f"{game.mode} {old['tournament']['id']}" if old.get("tournament") else "bank"
    kept = {name: old[name] for name in _TABLE_FIELDS}
    return kept | {"wallet": wallet, "barred": old.get("barred", [])}


def _tournament(game: Any, old: dict[str, Any]) -> dict[str, Any]:
    """Build a tournament's row from its own game, or else from a table that has outlasted it."""
    tournament, is_own = old["tournament"], game.mode == "tournament"
    opener = {"guild": game.guild_id, "user": old["host_id"]}
    return {
        "id": tournament["id"],
        "guild_id": game.guild_id,
        "changed_at": time.time(),
        "options": _encoded(old["options"]),
        "opener_id": op.get_bind().scalar(_ACCOUNT, opener),
        "rounds": tournament["rounds"],
        "sign_up_seconds": tournament["sign_up_seconds"],
        "prize": tournament.get("prize", 0),
        "stage": tournament.get("stage", "sign-up") if is_own else "over",
        "ending": tournament.get("ending"),
        "steps": tournament.get("steps", 0),
    }


def _set_aside_rounds_without_a_game() -> None:
    """Give each round that format 0001 stranded a game that is long set aside, and so is voided."""
    db = op.get_bind()
    stranded = sa.text(
        "SELECT id, guild_id, mode FROM rounds WHERE ended_at IS NULL"
        " AND NOT EXISTS (SELECT 1 FROM games WHERE games.round_id = rounds.id)"
    )
    add = sa.text(
        "INSERT INTO games (id, guild_id, channel_id, mode, status, has_free_seat, state, version,"
        " round_id, reachable, counted_to, wake_at, downtime)"
        " VALUES (:game, :guild_id, 0, :mode, 'set aside', false, '{}', 1, :id, false, 0, 0, 0)"
    )
    for row in db.execute(stranded).mappings().all():
        db.execute(add, {"game": secrets.randbits(62), **row})


def _encoded(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
