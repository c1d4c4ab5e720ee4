"""`/mydata export`: all that is kept about a member, as JSON."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from datetime import UTC, datetime
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from blackjack.engine.chips import format_chips
from blackjack.engine.proof import make_proof
from blackjack.house.chips import exclusions
from blackjack.house.chips.bank import DAY
from blackjack.house.transaction import Transaction
from blackjack.store import Connection
from blackjack.store.queries import (
    accounts,
    learning,
    moderation,
    rounds,
    scores,
    stacks,
    stats,
    tables,
)
from blackjack.values.account import Account
from blackjack.values.shards import NO_GUILD

MAX_ROWS = 50_000  # of rounds, and of ledger rows, in each server
ZIP_ABOVE_BYTES = 5_000_000

_NAME = "blackjack-data"


def export(db: Connection, member_id: int) -> tuple[str, bytes]:
    """A file's name and content. Rounds in play are left out, as their seeds are still secret."""
    data = {
        "user_id": str(member_id),
        "unit": "chips, but for the rounds, which state their own",
        "most_rows_in_a_list": MAX_ROWS,
        "break_until": _time(exclusions.break_until(Transaction(db, NO_GUILD, 0), member_id)),
        "servers": (_server(db, account, member_id) for account in accounts.of_user(db, member_id)),
    }
    zipped = BytesIO()
    with ZipFile(zipped, "w", ZIP_DEFLATED) as archive:
        with archive.open(f"{_NAME}.json", "w") as file:
            for piece in _json_pieces(data):
                file.write(piece.encode())
        if archive.getinfo(f"{_NAME}.json").file_size <= ZIP_ABOVE_BYTES:
            return f"{_NAME}.json", archive.read(f"{_NAME}.json")
    return f"{_NAME}.zip", zipped.getvalue()


def _server(db: Connection, account: Account, member_id: int) -> dict[str, Any]:
    return {
        "server_id": None if account.guild_id == NO_GUILD else str(account.guild_id),
        "name": account.name,
        "balance": format_chips(account.balance),
        "in_play": format_chips(account.in_play),
        "net_winnings": format_chips(account.net),
        "peak": format_chips(account.peak),
        "daily_streak": account.streak,
        "last_daily": _time(account.daily_at),
        "last_rescue": _time(account.rescue_at),
        "stats": {mode: asdict(totals) for mode, totals in stats.by_mode(db, account.id).items()},
        **_learning(db, account.id),
        "last_used": _time(account.used_at),
        "banned": account.is_banned,
        "trophies": account.trophies,
        **_game_nights(db, account.id),
        "seated_in": list(map(str, tables.channels_seated_in(db, account.guild_id, member_id))),
        "ledger": (
            {"at": _time(at), "kind": kind, "chips": format_chips(amount), "round": round_id}
            for at, kind, amount, round_id in accounts.entries(db, account, MAX_ROWS)
        ),
        "rounds": (
            {"round": row.round_id, "seat": row.seat, "ended": _time(row.ended_at)}
            | _proof(row.record)
            for row in rounds.recent_plays(db, account.id, MAX_ROWS, with_private=True)
        ),
    }


def _learning(db: Connection, account_id: int) -> dict[str, Any]:
    attempt, practice = (
        learning.attempts.get(db, account_id),
        learning.practices.get(db, account_id),
    )
    return {
        "challenge": attempt
        and {"day": _time(attempt.day * DAY), "score": attempt.score} | _attempt(attempt.state),
        "practice": practice and json.loads(practice.state),
        "progress": [
            {
                "cell": row.cell,
                "shaky": row.is_shaky,
                "seen": _time(row.seen_at),
                "due": _time(row.due_at),
                "mistakes": row.misses,
                "cost_in_bets": row.cost,
                "wrong_move": row.wrong_move,
                "better_move": row.better_move,
                "schedule": row.schedule and json.loads(row.schedule),
            }
            for row in learning.all_progress(db, account_id)
        ],
    }


def _game_nights(db: Connection, account_id: int) -> dict[str, Any]:
    return {
        "periods": [
            {"period": row.period, "net_winnings": format_chips(row.net), "wins": row.wins}
            for row in scores.of_account(db, account_id)
        ],
        "tournaments": [
            {
                "stage": stack.wallet,
                "entered": _time(stack.entered_at),
                "chips": format_chips(stack.chips),
                "rounds": stack.rounds,
                "decisions": stack.decisions,
                "best_decisions": stack.best_decisions,
                "withdrawn": stack.is_out,
            }
            for stack in stacks.of_account(db, account_id)
        ],
        "admin_log": [
            {
                "at": _time(row.at),
                "deed": row.deed,
                "by_you": row.actor_id == account_id,
                "to_you": row.subject_id == account_id,
                "details_in_tenths": json.loads(row.details),
            }
            for row in moderation.log_naming(db, account_id, MAX_ROWS)
        ],
    }


def _attempt(stored: str) -> dict[str, Any]:
    attempt: dict[str, Any] = json.loads(stored)
    return attempt | {"earned": format_chips(attempt["earned"])}


def _proof(stored: str) -> dict[str, Any]:
    try:
        return make_proof(rounds.decode(stored))
    except (LookupError, TypeError, ValueError):
        return {"unreadable_record": stored}


def _json_pieces(value: Any) -> Iterator[str]:
    """Like `json.dumps`, but iterators become lists without ever being held in memory."""
    if isinstance(value, Iterator):
        yield "["
        for index, item in enumerate(value):
            yield ",\n" if index else "\n"
            yield from _json_pieces(item)
        yield "]"
    elif isinstance(value, dict) and any(isinstance(part, Iterator) for part in value.values()):
        for index, (key, part) in enumerate(value.items()):
            yield f'{"," if index else "{"}\n"{key}": '
            yield from _json_pieces(part)
        yield "}"
    else:
        yield json.dumps(value, ensure_ascii=False)


def _time(at: float | None) -> str | None:
    return None if at is None else datetime.fromtimestamp(at, UTC).isoformat(timespec="seconds")
