"""Give rounds their mode and wallet, and turn the words in stored games into values."""

import json
import re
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
    "A seat was freed": "SatOutTwice",
    "Missing two turns": "MissedTwoTurns",
    "An admin has reset": "ChipsReset",
}
_AWAITED = {"open": "activity", "countdown": "bets", "insurance": "insurance", "turn": "move"}


def upgrade() -> None:
    op.add_column("rounds", sa.Column("mode", sa.Text(), nullable=False, server_default="casino"))
    op.add_column("rounds", sa.Column("wallet", sa.Text(), nullable=False, server_default="bank"))
    db = op.get_bind()
    for mode in ("solo", "table"):
        name_mode = sa.text("UPDATE rounds SET mode = :mode WHERE record LIKE :pattern")
        db.execute(name_mode, {"mode": mode, "pattern": f'%"mode":"{mode}"%'})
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
    for seat in state["seats"]:
        seat["sit_out_reason"] = _bet_problem(seat["sit_out_reason"])
    for player in state["seats"] + state["lineup"]:
        if player["member_id"] <= 0:  # a bot or an erased member, whom the views now name
            player["name"] = ""
    state["phase"] = _phase(game, closing=state.pop("closing"))
    state["event"] = _event(state.pop("notice"))
    clock = {name: state.pop(name) for name in ("deadline", "remind_at", "reminded")}
    state["clock"] = clock | {"wait": _wait(state.pop("waiting_for"))}
    return state


def _phase(game: Any, *, closing: bool) -> str:
    if game.status == "closed":
        return "closed"
    if game.round_id is None:
        return "lobby"
    if game.ended_at is not None:
        return "between"
    return "last round" if closing else "playing"


def _wait(text: str) -> dict[str, Any] | None:
    if not text:
        return None
    round_number, awaited, *decision = text.split()
    return {
        "awaited": _AWAITED[awaited],
        "round_number": int(round_number),
        "decision": int(decision[0]) if decision else 0,
    }


def _event(notice: str) -> dict[str, Any] | None:
    for opening, name in _EVENTS.items():
        if notice.startswith(opening):
            problem = _bet_problem(notice)
            return {"type": name, "problem": problem} if problem else {"type": name}
    return None


def _bet_problem(text: str) -> dict[str, Any] | None:
    for name, (pattern, fields) in _BET_PROBLEMS.items():
        if match := re.search(pattern, text):
            tenths = (int(Decimal(number.replace(",", "")) * 10) for number in match.groups())
            return {"type": name, **dict(zip(fields.split(), tenths, strict=True))}
    return None
