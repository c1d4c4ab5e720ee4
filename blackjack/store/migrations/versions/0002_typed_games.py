"""Store games as values, with clocks that stop; and add what overlapping processes need."""

import json
import re
import time
from decimal import Decimal
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_NUMBER = r"([\d,]+(?:\.\d)?)"
_BET_PROBLEMS = {
    "BelowMinimum": (f"minimum bet of {_NUMBER} is more than the {_NUMBER}", "min_bet balance"),
    "OutsideLimits": (f"from {_NUMBER} to {_NUMBER} chips, not {_NUMBER}", "min_bet max_bet bet"),
    "AboveBalance": (f"a bet of {_NUMBER} is more than the {_NUMBER}", "bet balance"),
}
_EVENTS = {
    "A seat was freed": "sat out too often",
    "Missing two turns": "missed too many turns",
    "An admin has reset": "chips reset",
}
_AWAITED = {"open": "activity", "countdown": "bets", "insurance": "insurance", "turn": "move"}
_ACCOUNT = sa.text("SELECT id FROM accounts WHERE guild_id = :guild AND user_id = :user")
_PAUSE_SECONDS = 24 * 3_600


def upgrade() -> None:
    _add_to_rounds()
    _add_to_accounts()
    _add_to_guilds()
    _convert_games()
    _stop_unseen_clocks()
    op.create_table(
        "receipts",
        sa.Column("interaction_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("at", sa.Double(), nullable=False),
    )
    op.create_table(
        "leases",
        sa.Column("process", sa.Text(), primary_key=True),
        sa.Column("shards", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.Double(), nullable=False),
    )


def _add_to_rounds() -> None:
    op.add_column("rounds", sa.Column("mode", sa.Text(), nullable=False, server_default="casino"))
    op.add_column("rounds", sa.Column("wallet", sa.Text(), nullable=False, server_default="bank"))
    name_mode = sa.text("UPDATE rounds SET mode = :mode WHERE record LIKE :pattern")
    for mode in ("solo", "table"):
        op.execute(name_mode.bindparams(mode=mode, pattern=f'%"mode":"{mode}"%'))


def _add_to_accounts() -> None:
    op.add_column(
        "accounts", sa.Column("held", sa.BigInteger(), nullable=False, server_default="0")
    )
    op.execute("UPDATE accounts SET held = balance + in_play")
    op.drop_index("accounts_by_balance", "accounts")
    op.create_index("accounts_by_held", "accounts", ["guild_id", "held", "user_id"])


def _add_to_guilds() -> None:
    """A server that played on after the bot had "left" it has only installed the commands."""
    op.add_column(
        "guilds", sa.Column("is_member", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("guilds", sa.Column("used_at", sa.Double(), nullable=True))
    op.execute("UPDATE guilds SET is_member = (left_at IS NULL)")
    op.execute(
        "UPDATE guilds SET left_at = NULL WHERE"
        " EXISTS (SELECT 1 FROM ledger JOIN accounts ON accounts.id = ledger.account_id"
        "  WHERE accounts.guild_id = guilds.id AND ledger.at > guilds.left_at"
        "  AND ledger.kind IN ('start', 'daily', 'rescue', 'stake', 'admin'))"
        # The timer ends the rounds that a removal leaves open, but it does so within the hour.
        " OR EXISTS (SELECT 1 FROM rounds"
        "  WHERE rounds.guild_id = guilds.id AND rounds.ended_at > guilds.left_at + 3600)"
    )


def _stop_unseen_clocks() -> None:
    op.alter_column("games", "changed_at", new_column_name="counted_to")
    op.add_column("games", sa.Column("stopped_with", sa.Double(), nullable=True))
    shown_from = sa.Column("shown_from", sa.BigInteger(), nullable=False, server_default="0")
    op.add_column("games", shown_from)
    op.execute("UPDATE games SET reachable = (message_id IS NOT NULL AND reachable)")
    stop = sa.text(
        "UPDATE games SET shown_from = version, downtime = 0, wake_at = :end_of_pause,"
        " stopped_with = CASE WHEN wake_at + downtime > counted_to + 10"
        "  THEN wake_at + downtime - counted_to ELSE 10 END"
        " WHERE status <> 'set aside' AND (NOT reachable OR redraw_at IS NOT NULL)"
    )
    op.execute(stop.bindparams(end_of_pause=time.time() + _PAUSE_SECONDS))


def _convert_games() -> None:
    db = op.get_bind()
    games = sa.text(
        "SELECT games.*, rounds.ended_at FROM games LEFT JOIN rounds ON rounds.id = games.round_id"
    )
    for game in db.execute(games).all():
        try:
            state = _typed_state(game, json.loads(game.state))
        except (AttributeError, LookupError, TypeError, ValueError):
            continue  # it was unreadable before, and stays as it is for the operator
        db.execute(
            sa.text("UPDATE games SET state = :state WHERE id = :id"),
            {"id": game.id, "state": json.dumps(state, separators=(",", ":"))},
        )


def _typed_state(game: Any, state: dict[str, Any]) -> dict[str, Any]:
    state["events"] = _events(state.pop("notice"))
    for seat in state["seats"]:
        if problem := _bet_problem(seat.pop("sit_out_reason")):
            who = op.get_bind().scalar(
                _ACCOUNT, {"guild": game.guild_id, "user": seat["member_id"]}
            )
            event = {"what": "not dealt in", "at": time.time(), "who": who or 0, "problem": problem}
            state["events"].append(event)
        seat["ready_since"] = time.time()
    for player in state["seats"] + state["lineup"]:
        if player["member_id"] <= 0:  # a bot or an erased member, whom the views now name
            player["name"] = ""
    state["posts"] = [{"key": game.message_id, "id": game.message_id}] if game.message_id else []
    state["phase"] = _phase(game, closing=state.pop("closing"))
    state["is_private"] = False
    del state["neighbour_id"]
    deadline, remind_at, waiting_for = map(state.pop, ("deadline", "remind_at", "waiting_for"))
    state["announced"] = deadline
    state["after_alarm"] = deadline - remind_at if remind_at else 0
    state["wait"] = None if game.status == "closed" else _wait(waiting_for)
    return state


def _phase(game: Any, *, closing: bool) -> str:
    if game.status == "closed":
        return "closed"
    if game.round_id is None:
        return "lobby"
    if game.ended_at is not None:
        return "between"
    return "last round" if closing else "playing"


def _wait(text: str) -> dict[str, Any]:
    round_number, awaited, *decision = text.split()
    return {
        "awaited": _AWAITED[awaited],
        "round_number": int(round_number),
        "decision": int(decision[0]) if decision else 0,
    }


def _events(notice: str) -> list[dict[str, Any]]:
    return [
        {"what": what, "at": time.time(), "problem": _bet_problem(notice)}
        for opening, what in _EVENTS.items()
        if notice.startswith(opening)
    ]


def _bet_problem(text: str) -> dict[str, Any] | None:
    for name, (pattern, fields) in _BET_PROBLEMS.items():
        if match := re.search(pattern, text):
            tenths = (int(Decimal(number.replace(",", "")) * 10) for number in match.groups())
            return {"type": name, **dict(zip(fields.split(), tenths, strict=True))}
    return None
