"""What is stored about a member, column by column. Export and deletion both follow this.

A test fails for any column of the database that is not named here.
"""

import json
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any, NamedTuple

import msgspec

from blackjack.engine.chips import TENTHS, format_chips
from blackjack.engine.round import Mode
from blackjack.house.chips.bank import DAY
from blackjack.house.stats.courses import Courses
from blackjack.house.stats.luck import Course
from blackjack.values.shards import NO_GUILD

KEPT = object()  # in place of a blank: a deletion leaves the column as it is


class Column(NamedTuple):
    key: str | None  # its name in the export, or None if it adds nothing to the other columns
    show: Callable[[Any], object] = lambda value: value
    blank: object = KEPT  # its value after a deletion, in a row that stays


class Holding(NamedTuple):
    """A table's rows about one account."""

    key: str  # of its list in the export
    table: str
    is_deleted: bool  # or else its rows stay, under an account that is linked to nobody
    columns: dict[str, Column]
    links: tuple[str, ...] = ("account_id",)  # exported as whether each is the member's
    in_true_units: Callable[[dict[str, Any]], dict[str, Any]] = dict  # for a whole exported row


def show_time(at: float) -> str:
    return datetime.fromtimestamp(at, UTC).isoformat(timespec="seconds")


def _show_attempt(stored: str) -> dict[str, Any]:
    attempt: dict[str, Any] = json.loads(stored)
    return attempt | {"earned": format_chips(attempt["earned"])}


def _show_slips(stored: str) -> list[dict[str, Any]]:
    names = {"cost": "cost_in_bets", "question": "latest_hand"}
    return [{names.get(key, key): each[key] for key in each} for each in json.loads(stored)]


def _show_courses(stored: str) -> dict[str, Any]:
    def show(course: Course) -> dict[str, object]:
        line = [
            {"rounds": at.rounds, "result": _chips(at.result), "expected": _chips(at.expected)}
            | {"standard_deviation": _chips(at.variance**0.5)}
            for at in course.line
        ]
        return {"mistakes": _chips(course.mistakes), "points": line}

    courses = msgspec.structs.asdict(msgspec.json.decode(stored, type=Courses))
    return {name: course and show(course) for name, course in courses.items()}


def _stats_in_true_units(row: dict[str, Any]) -> dict[str, Any]:
    if row["mode"] != Mode.CASINO:
        return row | {"unit": "games"}
    sums = {name: _chips(row[name]) for name in ("result", "expected", "mistakes")}
    return row | sums | {"unit": "chips"}


def _chips(tenths: float) -> float:
    return round(tenths / TENTHS, 2)


def _as_they_are(*names: str) -> dict[str, Column]:
    return {name: Column(name) for name in names}


def _left_out(*names: str) -> dict[str, Column]:
    return dict.fromkeys(names, Column(None))


ACCOUNT = {
    "id": Column(None),
    "guild_id": Column("server_id", lambda id_: None if id_ == NO_GUILD else str(id_)),
    "user_id": Column(None, blank=None),  # which heads the export
    "name": Column("name", blank=""),
    "balance": Column("balance", format_chips),  # a deletion empties it through the ledger
    "in_play": Column("in_play", format_chips),
    "held": Column(None),
    "net": Column("net_winnings", format_chips, 0),
    "peak": Column("peak", format_chips, 0),
    "wins": Column("wins", blank=0),
    "streak": Column("daily_streak", blank=0),
    "daily_at": Column("last_daily", show_time, None),
    "rescue_at": Column("last_rescue", show_time, None),
    "used_at": Column("last_used", show_time, 0),
    "is_ranked": Column("on_leaderboards", blank=False),
    "is_banned": Column("banned", blank=False),
    "break_until": Column("break_until", show_time, None),
    "has_played": Column("has_played", blank=False),
    "played_on": Column("last_played", lambda day: show_time(day * DAY), None),
    "is_open": Column("has_an_account", blank=False),
    "resets": Column(None),
    "trophies": Column("trophies", blank=0),
    "decisions": Column("decisions", blank=0),
    "best_decisions": Column("best_decisions", blank=0),
    "accuracy": Column(None, blank=None),
}

HOLDINGS = (
    Holding(
        "stats",
        "stats",
        is_deleted=True,
        columns=_as_they_are("mode", "wins", "draws", "losses", "blackjacks", "decisions")
        | _as_they_are("best_decisions", "result", "expected", "mistakes")
        | _left_out("account_id"),
        in_true_units=_stats_in_true_units,
    ),
    Holding(
        "casino_course",
        "courses",
        is_deleted=True,
        columns={"state": Column("courses", _show_courses), **_left_out("account_id")},
    ),
    Holding(
        "challenge",
        "attempts",
        is_deleted=True,
        columns={
            "day": Column("day", lambda day: show_time(day * DAY)),
            "score": Column("score"),
            "state": Column("attempt", _show_attempt),
            **_left_out("account_id", "guild_id"),
        },
    ),
    Holding(
        "practice",
        "practices",
        is_deleted=True,
        columns={"state": Column("state", json.loads), **_left_out("account_id")},
    ),
    Holding(
        "progress",
        "progress",
        is_deleted=True,
        columns={
            "lesson": Column("lesson"),
            "slips": Column("wrong_moves", _show_slips),
            "is_shaky": Column("shaky"),
            "seen_at": Column("seen", show_time),
            "due_at": Column("due", show_time),
            "misses": Column("mistakes"),
            "schedule": Column("schedule", json.loads),
            **_left_out("account_id"),
        },
    ),
    Holding(
        "periods",
        "scores",
        is_deleted=True,
        columns={
            **_as_they_are("period", "wins"),
            "net": Column("net_winnings", format_chips),
            **_left_out("account_id", "guild_id", "ends_at"),
        },
    ),
    Holding(
        "tournaments",
        "stacks",
        is_deleted=False,
        columns={
            "wallet": Column("stage"),
            "entered_at": Column("entered", show_time),
            "finished_at": Column("finished", show_time),
            "chips": Column("chips", format_chips),
            "in_play": Column("in_play", format_chips),
            "forfeited": Column("forfeited", format_chips),
            "chips_before": Column("chips_before_last_round", format_chips),
            **_as_they_are("rounds", "absences", "decisions", "best_decisions", "stands_by"),
            "is_out": Column("withdrawn"),
            **_left_out("account_id", "tournament_id", "game_id"),
        },
    ),
    Holding(
        "tournaments_opened",
        "tournaments",
        is_deleted=False,
        columns={
            "changed_at": Column("at", show_time),
            "prize": Column("prize", format_chips),
            "starts_at": Column("fixed_start", show_time),
            "opener_id": Column("opened_by_you"),
            "canceller_id": Column("cancelled_by_you"),
            **_as_they_are("rounds", "sign_up_seconds", "stage", "ending", "by_moderator"),
            **_left_out("id", "guild_id", "options", "steps", "series_id"),
        },
        links=("opener_id", "canceller_id"),
    ),
    Holding(
        "weekly_tournaments",
        "series",
        is_deleted=False,
        columns={
            "channel_id": Column("channel_id", str),
            "local_start": Column("next_start"),
            "prize": Column("prize", format_chips),
            **_as_they_are("timezone", "rounds", "locale", "unplayed"),
            **_left_out("id", "guild_id", "opener_id", "may_attach", "opens_at"),
        },
        links=("opener_id",),
    ),
    Holding(
        "roles_bought",
        "purchases",
        is_deleted=False,  # its role is taken back first, and then it goes
        columns={
            "role_id": Column("role_id", str),
            "paid": Column("awaiting_discord", format_chips),
            "ends_at": Column("ends", show_time),
            **_left_out("guild_id", "user_id", "buyer_id", "days", "due_at"),
        },
        links=("buyer_id",),
    ),
    Holding(
        "admin_log",
        "admin_log",
        is_deleted=False,
        columns={
            "at": Column("at", show_time),
            "deed": Column("action"),
            "actor_id": Column("by_you"),
            "subject_id": Column("to_you"),
            "details": Column("details_in_tenths", json.loads),
            **_left_out("id", "guild_id"),
        },
        links=("actor_id", "subject_id"),
    ),
    Holding(
        "ledger",
        "ledger",
        is_deleted=False,
        columns={
            "at": Column("at", show_time),
            "kind": Column("kind"),
            "amount": Column("chips", format_chips),
            "round_id": Column("round"),
            **_left_out("id", "account_id"),
        },
    ),
)

# The other tables' columns.
OTHER_COLUMNS = {
    # Exported as records that can be verified. A deletion takes solo rounds, and leaves the rest.
    "rounds": "id guild_id record ended_at mode wallet is_private is_simulated",
    "plays": "round_id seat account_id ungraded chose_at",
    # Exported as `seated_in`. A deletion takes the member out of each table.
    "seats": "user_id channel_id guild_id game_id",
    "games": "id guild_id channel_id mode status version message message_id reachable reminder_id"
    " counted_to wake_at downtime redraw_at stopped_with shown_from state round_id has_free_seat",
    # Keyed hashes, which must outlast a deletion.
    "exclusions": "digest guild_id until",
    "adjustments": "digest guild_id terms",
    "tombstones": "digest at",
    # Balances on their way into accounts, for an hour at most.
    "import_batches": "guild_id number import_id read_at is_confirmed members balances",
    # About no member.
    "days": "guild_id day rounds given lost spent bets result expected mistakes",
    "rewards": "guild_id role_id price days",
    "guilds": "id options resets left_at is_member used_at reset_to",
    "challenges": "guild_id day state",
    "receipts": "interaction_id at",
    "leases": "process shards expires_at",
    "facts": "name value",
}
