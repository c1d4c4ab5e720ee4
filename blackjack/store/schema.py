"""The tables. Times are Unix seconds, chips are tenths, and DMs have the guild id 0."""

from typing import Any, TypeAlias

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Row,
    Table,
    Text,
    false,
    text,
    true,
)

AnyRow: TypeAlias = Row[*tuple[Any, ...]]

metadata = MetaData()

BANK = "bank"  # the wallet whose books are the `accounts` and `ledger` tables

# SQLite numbers rows by itself only in a column of the type INTEGER, which is 64 bits there.
_Serial = BigInteger().with_variant(Integer, "sqlite")


def _partial_index(name: str, *columns: str, where: str, unique: bool = False) -> Index:
    condition = text(where)
    return Index(name, *columns, unique=unique, sqlite_where=condition, postgresql_where=condition)


def _counter(name: str) -> Column[int]:
    return Column(name, BigInteger, nullable=False, default=0)


def _zero(name: str) -> Column[int]:
    """A counter that was added to a table which had rows."""
    return Column(name, BigInteger, nullable=False, server_default="0")


facts = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

guilds = Table(
    "guilds",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("options", Text, nullable=False, default="{}"),
    _counter("resets"),
    Column("left_at", Double),  # when the bot was removed
    Column("is_member", Boolean, nullable=False, server_default=false()),  # its bot user is there
    Column("used_at", Double),
    Column("reset_to", BigInteger),  # the starting chips, while a reset has accounts left to reach
)

# One row for each live message. A table keeps its own state in the same row.
games = Table(
    "games",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("mode", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("version", BigInteger, nullable=False),
    Column("message", Text, nullable=False, server_default=""),
    Column("message_id", BigInteger),
    Column("reachable", Boolean, nullable=False),
    Column("reminder_id", BigInteger),
    # When its clock started or was last credited, or when the game was set aside.
    Column("counted_to", Double, nullable=False),
    Column("wake_at", Double),
    Column("downtime", Double, nullable=False),
    Column("redraw_at", Double),
    Column("stopped_with", Double),
    Column("shown_from", BigInteger, nullable=False, server_default="0"),
    # A table's:
    Column("state", Text, nullable=False, default=""),
    Column("round_id", BigInteger),
    Column("has_free_seat", Boolean, nullable=False, default=False),
    Index("games_by_guild", "guild_id"),
    Index("games_by_channel", "channel_id"),
    Index("games_by_round", "round_id"),
    Index("games_to_wake", "wake_at"),
    _partial_index("games_to_redraw", "redraw_at", where="redraw_at IS NOT NULL"),
)

seats = Table(
    "seats",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("channel_id", BigInteger, primary_key=True),
    Column("guild_id", BigInteger, primary_key=True),  # a channel's user-install games have 0
    Column("game_id", BigInteger, ForeignKey("games.id", ondelete="CASCADE"), nullable=False),
    Index("seats_by_game", "game_id"),
)

accounts = Table(
    "accounts",
    metadata,
    Column("id", _Serial, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("user_id", BigInteger),  # null once the member has had their data deleted
    Column("name", Text, nullable=False),
    _counter("balance"),
    _counter("in_play"),
    _counter("net"),
    _counter("peak"),
    _counter("wins"),
    _counter("streak"),
    Column("daily_at", Double),
    Column("rescue_at", Double),
    Column("held", BigInteger, nullable=False, server_default="0"),  # balance + in_play, to rank by
    Column("used_at", Double, nullable=False, server_default="0"),  # to the day
    Column("is_ranked", Boolean, nullable=False, server_default=false()),
    # Copies of the member's `exclusions`, which every bet would otherwise have to look up.
    Column("is_banned", Boolean, nullable=False, server_default=false()),
    Column("break_until", Double),
    _zero("resets"),  # how many of its server's it has had
    _zero("trophies"),
    _zero("decisions"),
    _zero("best_decisions"),
    Column("accuracy", Integer),  # in hundredths of a percent, once there are enough decisions
    Column("has_played", Boolean, nullable=False, server_default=false()),  # a round that counts
    # Until it is opened, a row only names somebody, such as an admin in the log.
    Column("is_open", Boolean, nullable=False, server_default=true()),
    Column("played_on", Integer),  # the day of the latest round that counts
    CheckConstraint("balance >= 0", name="balance_is_not_negative"),
    Index("accounts_by_user", "user_id", "guild_id", unique=True),
    Index("accounts_by_resets", "guild_id", "resets"),
    Index("accounts_by_use", "is_ranked", "used_at"),
    Index("accounts_by_play", "guild_id", "played_on"),
    _partial_index("accounts_never_used", "used_at", where="name = ''"),
    *(
        Index(f"accounts_by_{score}", "guild_id", "is_ranked", score, "user_id")
        for score in ("held", "peak", "trophies", "accuracy")
    ),
    *(
        Index(f"accounts_by_{score}", "guild_id", "is_ranked", "has_played", score, "user_id")
        for score in ("net", "wins")
    ),
    sqlite_autoincrement=True,
)

rounds = Table(
    "rounds",
    metadata,
    Column("id", _Serial, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("record", Text, nullable=False),
    Column("ended_at", Double),
    Column("mode", Text, nullable=False, server_default="casino"),
    Column("wallet", Text, nullable=False, server_default=BANK),
    Column("is_private", Boolean, nullable=False, server_default=false()),  # set when it ends
    Column("is_simulated", Boolean, nullable=False, server_default=false()),  # likewise
    Index("rounds_by_age", "ended_at"),
    Index("rounds_by_guild", "guild_id"),
    sqlite_autoincrement=True,  # posted buttons name rounds, so a number is never used twice
)

plays = Table(
    "plays",
    metadata,
    Column("round_id", BigInteger, ForeignKey("rounds.id", ondelete="CASCADE"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("account_id", BigInteger, ForeignKey("accounts.id"), nullable=False),
    Column("ungraded", Boolean, nullable=False, default=False),
    Column("chose_at", Integer),
    Index("plays_by_account", "account_id", "round_id"),
    _partial_index("plays_to_grade", "round_id", where="ungraded"),
)

stats = Table(
    "stats",
    metadata,
    Column("account_id", BigInteger, ForeignKey("accounts.id"), primary_key=True),
    Column("mode", Text, primary_key=True),
    _counter("wins"),
    _counter("draws"),
    _counter("losses"),
    _counter("blackjacks"),
    _counter("decisions"),
    _counter("best_decisions"),
    # Over the graded rounds, in tenths of a chip (casino) or in games (solo):
    Column("result", Double, nullable=False, default=0),
    Column("expected", Double, nullable=False, default=0),
    Column("mistakes", Double, nullable=False, default=0),
)

# The first migration adds a trigger that refuses every UPDATE of this table.
ledger = Table(
    "ledger",
    metadata,
    Column("id", _Serial, primary_key=True),
    Column("account_id", BigInteger, ForeignKey("accounts.id"), nullable=False),
    Column("round_id", BigInteger, ForeignKey("rounds.id")),
    Column("kind", Text, nullable=False),
    Column("amount", BigInteger, nullable=False),
    Column("at", Double, nullable=False),
    Index("ledger_by_account", "account_id"),
    _partial_index("ledger_by_round", "round_id", where="round_id IS NOT NULL"),
    _partial_index("ledger_by_age", "at", where="round_id IS NULL AND kind <> 'checkpoint'"),
    _partial_index("one_checkpoint", "account_id", where="kind = 'checkpoint'", unique=True),
    _partial_index("one_payout", "round_id", "account_id", where="kind = 'payout'", unique=True),
    sqlite_autoincrement=True,
)

# A member's casino result, round by round.
courses = Table(
    "courses",
    metadata,
    Column("account_id", BigInteger, ForeignKey("accounts.id"), primary_key=True),
    Column("state", Text, nullable=False),
)

# What a member knows of one lesson: a cell of the chart with its answer.
progress = Table(
    "progress",
    metadata,
    Column("account_id", BigInteger, ForeignKey("accounts.id"), primary_key=True),
    Column("lesson", Text, primary_key=True),
    Column("seen_at", Double, nullable=False),
    # The rest is about mistakes, and is empty until there has been one.
    Column("is_shaky", Boolean, nullable=False, default=False),
    Column("due_at", Double),
    Column("schedule", Text),
    _counter("misses"),
    Column("slips", Text, nullable=False, server_default="[]"),
)

# Where a member's `/practice` stands.
practices = Table(
    "practices",
    metadata,
    Column("account_id", BigInteger, ForeignKey("accounts.id"), primary_key=True),
    Column("state", Text, nullable=False),
)

challenges = Table(
    "challenges",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("day", Integer, primary_key=True),  # counted from 1970, in UTC
    Column("state", Text, nullable=False),
)

# A member's latest try at a challenge.
attempts = Table(
    "attempts",
    metadata,
    Column("account_id", BigInteger, ForeignKey("accounts.id"), primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("day", Integer, nullable=False),
    Column("score", Integer),  # once it is finished
    Column("state", Text, nullable=False),
    Index("attempts_by_score", "guild_id", "day", "score", "account_id"),
)

# What a member has won in one week or month.
scores = Table(
    "scores",
    metadata,
    Column("account_id", BigInteger, ForeignKey("accounts.id"), primary_key=True),
    Column("period", Text, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("ends_at", Double, nullable=False),
    _counter("net"),
    _counter("wins"),
    Index("scores_by_age", "ends_at"),
    Index("scores_by_net", "guild_id", "period", "net", "account_id"),
    Index("scores_by_wins", "guild_id", "period", "wins", "account_id"),
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),  # its live message's
    Column("guild_id", BigInteger, nullable=False),
    Column("changed_at", Double, nullable=False),
    Column("options", Text, nullable=False),
    Column("opener_id", BigInteger, ForeignKey("accounts.id")),
    Column("rounds", Integer, nullable=False),
    Column("sign_up_seconds", Integer, nullable=False),
    Column("prize", BigInteger, nullable=False),
    Column("stage", Text, nullable=False),
    Column("ending", Text),
    Column("steps", Integer, nullable=False),
    Column("by_moderator", Boolean, nullable=False, server_default=false()),  # it was opened
    Column("starts_at", Double),  # if the hour is fixed
    Column("series_id", BigInteger),  # which may have ended since
    Column("canceller_id", BigInteger, ForeignKey("accounts.id")),
    Index("tournaments_by_guild", "guild_id"),
    Index("tournaments_by_opener", "opener_id"),
    Index("tournaments_by_canceller", "canceller_id"),
)

# A tournament that is held every week.
series = Table(
    "series",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("opener_id", BigInteger, ForeignKey("accounts.id"), nullable=False),
    Column("locale", Text, nullable=False),
    Column("may_attach", Boolean, nullable=False),
    Column("rounds", Integer, nullable=False),
    Column("prize", BigInteger, nullable=False),
    Column("timezone", Text, nullable=False),
    Column("local_start", Text, nullable=False),  # of the next that is yet to open, in ISO 8601
    Column("unplayed", Integer, nullable=False),  # in a row
    Column("opens_at", Double, nullable=False),
    Index("series_by_guild", "guild_id"),
    Index("series_by_opener", "opener_id"),
    Index("series_to_open", "opens_at"),
)

# An entrant's chips in one stage of a tournament.
stacks = Table(
    "stacks",
    metadata,
    Column("wallet", Text, primary_key=True),  # names the stage and the tournament
    Column("account_id", BigInteger, ForeignKey("accounts.id"), primary_key=True),
    Column("tournament_id", BigInteger, nullable=False),
    Column("entered_at", Double, nullable=False),
    Column("chips", BigInteger, nullable=False),  # those in play included
    _counter("in_play"),
    _counter("forfeited"),
    _counter("rounds"),
    _counter("decisions"),
    _counter("best_decisions"),
    Column("finished_at", Double),
    Column("is_out", Boolean, nullable=False, default=False),
    Column("game_id", BigInteger),  # the table at which they last sat
    _zero("absences"),  # the rounds for which they did not bet themselves
    _zero("chips_before"),  # their last round
    Column("stands_by", Boolean, nullable=False, server_default=false()),  # for a finalist's seat
    CheckConstraint("chips >= in_play", name="stack_covers_its_stakes"),
    Index("stacks_by_account", "account_id"),
    Index("stacks_by_tournament", "tournament_id"),
    Index("stacks_by_age", "entered_at"),
)

# A server's sums for one day, counted from 1970 in UTC.
days = Table(
    "days",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("day", Integer, primary_key=True),
    _counter("rounds"),
    # Doubles, as they are only shown, and a day's sum of huge amounts could pass 64 bits.
    *(
        Column(name, Double, nullable=False)
        for name in ("given", "lost", "spent", "bets", "result", "expected", "mistakes")
    ),
)

# The roles that are on offer for chips.
rewards = Table(
    "rewards",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("role_id", BigInteger, primary_key=True),
    Column("price", BigInteger, nullable=False),
    Column("days", Integer, nullable=False),  # 0 for good
)

# A bought role that has yet to be given, or to be taken back.
purchases = Table(
    "purchases",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("role_id", BigInteger, primary_key=True),
    Column("buyer_id", BigInteger, ForeignKey("accounts.id")),  # null after a deletion
    Column("paid", BigInteger, nullable=False),  # and not yet confirmed by Discord
    Column("days", Integer, nullable=False),  # that this pays for
    Column("ends_at", Double),
    Column("due_at", Double, nullable=False),
    Index("purchases_by_buyer", "buyer_id"),
    Index("purchases_due", "due_at"),
)

# Balances that were read from a file, in batches. Each row goes as its balances are set.
import_batches = Table(
    "import_batches",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("import_id", BigInteger, nullable=False),
    Column("read_at", Double, nullable=False),
    Column("is_confirmed", Boolean, nullable=False),
    Column("members", Integer, nullable=False),
    Column("balances", Text, nullable=False),
)

# Bans and breaks, under a keyed hash of the member's id, so that they outlast a deletion.
exclusions = Table(
    "exclusions",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),  # 0 for a break, which holds everywhere
    Column("until", Double),  # null for a ban
)

# The keys that a host's `adjust` has used, and each one's member and amount, as keyed hashes.
adjustments = Table(
    "adjustments",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("terms", Text, nullable=False),
)

admin_log = Table(
    "admin_log",
    metadata,
    Column("id", _Serial, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("at", Double, nullable=False),
    Column("deed", Text, nullable=False),
    Column("actor_id", BigInteger, ForeignKey("accounts.id"), nullable=False),
    Column("subject_id", BigInteger, ForeignKey("accounts.id")),
    Column("details", Text, nullable=False),
    Index("admin_log_by_guild", "guild_id", "id"),
    Index("admin_log_by_age", "at"),
    Index("admin_log_by_actor", "actor_id"),
    Index("admin_log_by_subject", "subject_id"),
    sqlite_autoincrement=True,
)

tombstones = Table(
    "tombstones",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("at", Double, nullable=False),
)

# The commands that have taken effect lately, so that none does twice.
receipts = Table(
    "receipts",
    metadata,
    Column("interaction_id", BigInteger, primary_key=True, autoincrement=False),
    Column("at", Double, nullable=False),
)

# Which running process serves which shards, on PostgreSQL.
leases = Table(
    "leases",
    metadata,
    Column("process", Text, primary_key=True),
    Column("shards", Text, nullable=False),
    Column("expires_at", Double, nullable=False),
)
