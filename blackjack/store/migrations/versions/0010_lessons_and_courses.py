"""Keep progress by a cell and its answer, each member's course, and who has played."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

_ROWS_AT_ONCE = 5_000
_MOVES = {"H": "hit", "S": "stay", "D": "double", "P": "split", "R": "surrender"}
# A cell that was never missed has no stored answer. It gets the default rules': by row, against
# an ace and then 2 to 10.
_DEFAULT_CHART = {
    "hard": "8 HHHHHHHHHH 9 HHDDDDHHHH 10 HDDDDDDDDH 11 HDDDDDDDDD 12 HHHSSSHHHH 13 HSSSSSHHHH"
    " 14 HSSSSSHHHH 15 HSSSSSHHHR 16 RSSSSSHHRR 17 SSSSSSSSSS 18 SSSSSSSSSS",
    "soft": "13 HHHHDDHHHH 14 HHHHDDHHHH 15 HHHDDDHHHH 16 HHHDDDHHHH 17 HHDDDDHHHH 18 HSDDDDSSHH"
    " 19 SSSSSSSSSS 20 SSSSSSSSSS",
    "pairs": "1 PPPPPPPPPP 2 HPPPPPPHHH 3 HPPPPPPHHH 4 HHHHPPHHHH 5 HDDDDDDDDH 6 HPPPPPHHHH"
    " 7 HPPPPPPHHH 8 PPPPPPPPPP 9 SPPPPPSPPS 10 SSSSSSSSSS",
}


def upgrade() -> None:
    op.create_table(
        "courses",
        sa.Column("account_id", sa.BigInteger(), sa.ForeignKey("accounts.id"), primary_key=True),
        sa.Column("state", sa.Text(), nullable=False),
    )
    _note_who_has_played()
    op.add_column("progress", sa.Column("slips", sa.Text(), nullable=False, server_default="[]"))
    _keep_each_latest_mistake()
    _name_the_answers()
    with op.batch_alter_table("progress") as progress:
        progress.alter_column("cell", new_column_name="lesson")
        for name in ("cost", "wrong_move", "better_move"):
            progress.drop_column(name)


def _note_who_has_played() -> None:
    op.add_column(
        "accounts", sa.Column("has_played", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.execute("UPDATE accounts SET has_played = TRUE WHERE id IN (SELECT account_id FROM stats)")
    for score in ("net", "wins"):
        columns = ["guild_id", "is_ranked", "has_played", score, "user_id"]
        op.drop_index(f"accounts_by_{score}", "accounts")
        op.create_index(f"accounts_by_{score}", "accounts", columns)


def _keep_each_latest_mistake() -> None:
    """Only the latest wrong move was stored, so it is known to have been played once."""
    db = op.get_bind()
    missed = db.execute(sa.text("SELECT * FROM progress WHERE wrong_move IS NOT NULL")).all()
    update = sa.text("UPDATE progress SET slips = :slips WHERE account_id = :id AND cell = :cell")
    for first in range(0, len(missed), _ROWS_AT_ONCE):
        rows = missed[first : first + _ROWS_AT_ONCE]
        db.execute(update, [{"id": r.account_id, "cell": r.cell, "slips": _slips(r)} for r in rows])


def _slips(row: Any) -> str:
    kind, total, upcard = row.cell.split()
    number = int(total)
    hands = {"soft": (1, number - 11), "pairs": (number, number), "insurance": (10, 9)}
    hand = hands.get(kind) or ((2, number - 2) if number < 12 else (10, number - 10))
    ranks = ["A" if points == 1 else str(points) for points in (*hand, int(upcard))]
    moves = {"hit", "stay", row.wrong_move, row.better_move, *["split"] * (kind == "pairs")}
    question = {
        "cards": [rank + suit for rank, suit in zip(ranks, "SHD", strict=True)],
        "is_insurance": kind == "insurance",
        "moves": sorted(moves),
    }
    return json.dumps(
        [{"move": row.wrong_move, "question": question, "times": 1, "cost": row.cost}]
    )


def _name_the_answers() -> None:
    answers = [{"cell": "insurance 0 1", "answer": "no-insurance"}]
    for kind, printed in _DEFAULT_CHART.items():
        words = printed.split()
        for row, letters in zip(words[::2], words[1::2], strict=True):
            for upcard, letter in enumerate(letters, 1):
                answers.append({"cell": f"{kind} {row} {upcard}", "answer": _MOVES[letter]})
    cases = " ".join("WHEN '{cell}' THEN '{answer}'".format(**each) for each in answers)
    op.execute(
        f"UPDATE progress SET cell = cell || ' ' || coalesce(better_move, CASE cell {cases} END)"
    )
