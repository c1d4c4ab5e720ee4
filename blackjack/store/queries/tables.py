"""Finding tables by their seats and their players."""

from collections.abc import Collection, Sequence

from sqlalchemy import ColumnElement, Connection, delete, func, insert, or_, select

from blackjack.store.queries.games import open_in, redraw
from blackjack.store.schema import games, plays, seats
from blackjack.values.account import Account


def seat(
    db: Connection, guild_id: int, channel_id: int, game_id: int, user_ids: Collection[int]
) -> None:
    place = {"guild_id": guild_id, "channel_id": channel_id, "game_id": game_id}
    for user_id in user_ids:
        db.execute(insert(seats), {"user_id": user_id, **place})


def unseat(db: Connection, game_id: int, user_ids: Collection[int]) -> None:
    if user_ids:
        db.execute(delete(seats).where(seats.c.game_id == game_id, seats.c.user_id.in_(user_ids)))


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
    count = select(func.count()).where(*open_in(guild_id, channel_id))
    return db.execute(count.where(games.c.reachable, games.c.mode.in_(modes))).scalar_one()


def with_free_seats(db: Connection, guild_id: int, channel_id: int, mode: str) -> Sequence[int]:
    """The ids of the tables that had a free seat when they were saved, newest first."""
    found = select(games.c.id).where(*open_in(guild_id, channel_id), games.c.mode == mode)
    joinable = found.where(games.c.has_free_seat, games.c.reachable)
    return db.scalars(joinable.order_by(games.c.message_id.desc().nulls_first())).all()


def naming_member(db: Connection, guild_id: int, user_id: int, account_id: int) -> Sequence[int]:
    """The tables that a member sits or sat at, hosts, or whose last round they played."""
    seated = select(seats.c.game_id).where(seats.c.user_id == user_id)
    played = select(plays.c.round_id).where(plays.c.account_id == account_id)
    names_them = games.c.id.in_(seated) | games.c.round_id.in_(played)
    names_them |= _state_has(user_id, "member_id", "host_id")  # a closed table has no seats
    found = select(games.c.id).where(games.c.guild_id == guild_id, names_them)
    return db.scalars(found).all()


def redraw_where_seated(db: Connection, account: Account, at: float) -> Sequence[int]:
    seated = select(seats.c.game_id).where(seats.c.user_id == account.user_id)
    return redraw(db, at, games.c.guild_id == account.guild_id, games.c.id.in_(seated))


def redraw_where_announced(db: Connection, account: Account, at: float) -> Sequence[int]:
    """Redraw the tables with an event that names the account. This searches all its server's."""
    names_it = _state_has(account.id, "who", "by")
    return redraw(db, at, games.c.guild_id == account.guild_id, names_it)


def _state_has(number: int, *fields: str) -> ColumnElement[bool]:
    marks = (f'"{field}":{number}{end}' for field in fields for end in ",}")
    return or_(*(games.c.state.contains(mark) for mark in marks))
