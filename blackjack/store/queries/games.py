"""Open games, and who sits at them."""

from collections.abc import Collection, Sequence
from enum import StrEnum

from sqlalchemy import (
    ColumnElement,
    Connection,
    bindparam,
    case,
    delete,
    func,
    insert,
    or_,
    select,
    update,
)

from blackjack.store.schema import AnyRow, games, plays, rounds, seats, stacks
from blackjack.values.account import Account


class Status(StrEnum):
    OPEN = "open"
    CLOSED = "closed"  # kept only until its message says so
    SET_ASIDE = "set aside"  # could not be read; kept for the operator


_GET = (
    select(games, rounds.c.record)
    .outerjoin(rounds, rounds.c.id == games.c.round_id)
    .where(games.c.id == bindparam("id"), games.c.guild_id == bindparam("guild_id"))
    .with_for_update(of=games)  # the timer changes clocks without their servers' locks
)
_INSERT = insert(games)
_UPDATE = update(games).where(games.c.id == bindparam("game_id"))
_CHANGE = _UPDATE
_IS_OPEN = games.c.status == Status.OPEN
_REDRAW_WITHIN = _UPDATE.where(_IS_OPEN, games.c.reachable).values(
    version=games.c.version + 1,
    redraw_at=case(
        (games.c.redraw_at.is_(None), bindparam("now")),
        (games.c.redraw_at > bindparam("latest"), bindparam("latest")),
        else_=games.c.redraw_at,
    ),
)


def get(db: Connection, guild_id: int, game_id: int) -> AnyRow | None:
    return db.execute(_GET, {"id": game_id, "guild_id": guild_id}).first()


def add(db: Connection, game_id: int, **values: object) -> None:
    db.execute(_INSERT, {"id": game_id, **values})


def change(db: Connection, game_id: int, **values: object) -> None:
    db.execute(_CHANGE, {"game_id": game_id, **values})


def remove(db: Connection, game_id: int) -> None:
    db.execute(delete(games).where(games.c.id == game_id))


def seat(
    db: Connection, guild_id: int, channel_id: int, game_id: int, user_ids: Collection[int]
) -> None:
    place = {"guild_id": guild_id, "channel_id": channel_id, "game_id": game_id}
    for user_id in user_ids:
        db.execute(insert(seats), {"user_id": user_id, **place})


def unseat(db: Connection, game_id: int, user_ids: Collection[int]) -> None:
    if user_ids:
        db.execute(delete(seats).where(seats.c.game_id == game_id, seats.c.user_id.in_(user_ids)))


def set_aside(db: Connection, game_id: int, now: float, retry_at: float) -> None:
    """Free an unreadable game's members, and keep the timer off it for a while."""
    db.execute(delete(seats).where(seats.c.game_id == game_id))
    first_time = update(games).where(games.c.id == game_id, games.c.status != Status.SET_ASIDE)
    db.execute(first_time.values(status=Status.SET_ASIDE, counted_to=now))
    change(db, game_id, wake_at=retry_at, redraw_at=None)


def is_out_of_reach(db: Connection, guild_id: int, game_id: int) -> bool:
    found = select(games.c.id).where(games.c.id == game_id, games.c.guild_id == guild_id)
    return db.scalar(found.where(_IS_OPEN, ~games.c.reachable)) is not None


def seated_at(db: Connection, guild_id: int, channel_id: int, user_id: int) -> int | None:
    found = select(seats.c.game_id).filter_by(guild_id=guild_id, channel_id=channel_id)
    return db.scalars(found.filter_by(user_id=user_id)).first()


def channels_seated_in(db: Connection, guild_id: int, user_id: int) -> Sequence[int]:
    return db.scalars(
        select(seats.c.channel_id).filter_by(guild_id=guild_id, user_id=user_id)
    ).all()


def count_shown_in_channel(
    db: Connection, guild_id: int, channel_id: int, modes: Collection[str]
) -> int:
    count = select(func.count()).where(*_open_in(guild_id, channel_id))
    return db.execute(count.where(games.c.reachable, games.c.mode.in_(modes))).scalar_one()


def with_free_seats(db: Connection, guild_id: int, channel_id: int, mode: str) -> Sequence[int]:
    """Newest first."""
    found = select(games.c.id).where(*_open_in(guild_id, channel_id), games.c.mode == mode)
    joinable = found.where(games.c.has_free_seat, games.c.reachable)
    return db.scalars(joinable.order_by(games.c.message_id.desc().nulls_first())).all()


def _open_in(guild_id: int, channel_id: int) -> tuple[ColumnElement[bool], ...]:
    # `+ 0` keeps SQLite on the channel's index rather than on the server's.
    return games.c.channel_id == channel_id, games.c.guild_id + 0 == guild_id, _IS_OPEN


def unclosed_in_guild(db: Connection, guild_id: int, modes: Collection[str]) -> dict[int, bool]:
    """Their ids in order, and whether each has a round in play."""
    is_in_play = rounds.c.id.is_not(None) & rounds.c.ended_at.is_(None)
    found = select(games.c.id, is_in_play).outerjoin(rounds, rounds.c.id == games.c.round_id)
    its = found.where(games.c.guild_id == guild_id, games.c.mode.in_(modes))
    rows = db.execute(its.where(games.c.status != Status.CLOSED).order_by(games.c.id))
    return {game_id: bool(in_play) for game_id, in_play in rows}


def naming_member(db: Connection, guild_id: int, user_id: int, account_id: int) -> Sequence[int]:
    """The games that a member sits or sat at, host, or whose last round they played."""
    seated = select(seats.c.game_id).where(seats.c.user_id == user_id)
    played = select(plays.c.round_id).where(plays.c.account_id == account_id)
    entered = select(stacks.c.game_id).where(stacks.c.account_id == account_id)
    names_them = games.c.id.in_(seated) | games.c.id.in_(entered) | games.c.round_id.in_(played)
    names_them |= _state_has(user_id, "member_id", "host_id")  # a closed game has no seats
    found = select(games.c.id).where(games.c.guild_id == guild_id, names_them)
    return db.scalars(found).all()


def redraw_modes(db: Connection, guild_id: int, modes: Collection[str], at: float) -> Sequence[int]:
    return _redraw(db, at, games.c.guild_id == guild_id, games.c.mode.in_(modes))


def redraw_where_seated(db: Connection, account: Account, at: float) -> Sequence[int]:
    seated = select(seats.c.game_id).where(seats.c.user_id == account.user_id)
    return _redraw(db, at, games.c.guild_id == account.guild_id, games.c.id.in_(seated))


def redraw_where_announced(db: Connection, account: Account, at: float) -> Sequence[int]:
    """The games with an event that names the account. This reads all its server's, so is slow."""
    names_it = _state_has(account.id, "who", "by")
    return _redraw(db, at, games.c.guild_id == account.guild_id, names_it)


def _state_has(number: int, *fields: str) -> ColumnElement[bool]:
    marks = (f'"{field}":{number}{end}' for field in fields for end in ",}")
    return or_(*(games.c.state.contains(mark) for mark in marks))


def _redraw(db: Connection, at: float, *which: ColumnElement[bool]) -> Sequence[int]:
    """Have those games drawn again. Returns their ids."""
    shown = update(games).where(*which, _IS_OPEN, games.c.reachable)
    behind = shown.values(version=games.c.version + 1, redraw_at=at)
    return db.scalars(behind.returning(games.c.id)).all()


def open_in_channel(db: Connection, channel_id: int, mode: str) -> int | None:
    found = select(games.c.id).where(games.c.channel_id == channel_id, games.c.mode == mode)
    return db.scalars(found.where(_IS_OPEN)).first()


def redraw_within(db: Connection, game_id: int, now: float, seconds: float) -> None:
    """Have a game drawn again without loading it: now, or with a redraw that is on its way."""
    db.execute(_REDRAW_WITHIN, {"game_id": game_id, "now": now, "latest": now + seconds})


def ring(db: Connection, game_id: int, now: float) -> None:
    """Make a game's time run out now."""
    ringing = update(games).where(games.c.id == game_id, _IS_OPEN)
    db.execute(ringing.values(wake_at=now, counted_to=now, stopped_with=None, downtime=0))
