"""`/mydata export`: all that is kept about a member, as JSON."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from blackjack.engine.proof import make_proof
from blackjack.house.chips import exclusions
from blackjack.house.privacy.personal_data import ACCOUNT, HOLDINGS, Column, Holding, show_time
from blackjack.house.transaction import Transaction
from blackjack.store import Connection
from blackjack.store.queries import (
    accounts,
    personal,
    rounds,
    tables,
)
from blackjack.values.account import Account
from blackjack.values.shards import NO_GUILD

MAX_ROWS = 50_000  # in each list of each server
ZIP_ABOVE_BYTES = 5_000_000

_NAME = "blackjack-data"


def export(db: Connection, member_id: int) -> tuple[str, bytes]:
    """Return the export's file name and content. Rounds in play are left out, with their seeds."""
    break_until = exclusions.break_until(Transaction(db, NO_GUILD, 0), member_id)
    data = {
        "user_id": str(member_id),
        "unit": "chips, unless a row or a name states another",
        "most_rows_in_a_list": MAX_ROWS,
        "break_until": break_until and show_time(break_until),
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
    channels = tables.channels_seated_in(db, account.guild_id, member_id)
    return {
        **_shown(asdict(account), ACCOUNT),
        "seated_in": list(map(str, channels)),
        **{holding.key: _rows(db, holding, account.id) for holding in HOLDINGS},
        "rounds": _rounds(db, account.id),
    }


def _rows(db: Connection, holding: Holding, account_id: int) -> Iterator[dict[str, object]]:
    for row in personal.rows(db, holding.table, holding.links, account_id, MAX_ROWS):
        is_theirs = {link: row[link] == account_id for link in holding.links}
        yield holding.in_true_units(_shown({**row, **is_theirs}, holding.columns))


def _shown(row: Mapping[str, Any], columns: Mapping[str, Column]) -> dict[str, object]:
    return {
        column.key: None if row[name] is None else column.show(row[name])
        for name, column in columns.items()
        if column.key
    }


def _rounds(db: Connection, account_id: int) -> Iterator[dict[str, object]]:
    for row in rounds.recent_plays(db, account_id, MAX_ROWS, with_private=True):
        about = {"round": row.round_id, "seat": row.seat, "ended": show_time(row.ended_at)}
        yield about | _proof(row.record)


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
