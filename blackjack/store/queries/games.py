"""The rows of games' live messages."""

from collections.abc import Collection, Sequence
from enum import StrEnum

from sqlalchemy import (
    ColumnElement,
    Connection,
    bindparam,
    case,
    delete,
    false,
    insert,
    select,
    update,
)

from blackjack.store.schema import AnyRow, games, guilds, rounds, seats


class Status(StrEnum):
    OPEN = "open"
    CLOSED = "closed"  # kept only until its message says so
    SET_ASIDE = "set aside"  # could not be read; kept for the operator


_READ = (
    select(games, rounds.c.record, guilds.c.options, guilds.c.resets, guilds.c.reset_to)
    .outerjoin(rounds, rounds.c.id == games.c.round_id)
    .outerjoin(guilds, guilds.c.id == games.c.guild_id)
    .where(games.c.id == bindparam("id"), games.c.guild_id == bindparam("guild_id"))
)
_GET = _READ.with_for_update(of=games)  # the timer changes clocks without their servers' locks
_INSERT = insert(games)
_UPDATE = update(games).where(games.c.id == bindparam("game_id"))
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
    """Lock a game's row, and return it with its round's record and its server's settings."""
    return db.execute(_GET, {"id": game_id, "guild_id": guild_id}).first()


def get_without_lock(db: Connection, guild_id: int, game_id: int) -> AnyRow | None:
    return db.execute(_READ, {"id": game_id, "guild_id": guild_id}).first()


def add(db: Connection, game_id: int, **values: object) -> None:
    db.execute(_INSERT, {"id": game_id, **values})


def change(db: Connection, game_id: int, **values: object) -> None:
    db.execute(_UPDATE, {"game_id": game_id, **values})


def remove(db: Connection, game_id: int) -> None:
    db.execute(delete(games).where(games.c.id == game_id))


def set_aside(db: Connection, game_id: int, now: float, retry_at: float) -> None:
    """Free an unreadable game's members, and keep the timer off it for a while."""
    db.execute(delete(seats).where(seats.c.game_id == game_id))
    first_time = update(games).where(games.c.id == game_id, games.c.status != Status.SET_ASIDE)
    db.execute(first_time.values(status=Status.SET_ASIDE, counted_to=now))
    change(db, game_id, wake_at=retry_at, redraw_at=None)


def is_out_of_step(db: Connection, guild_id: int, game_id: int, pressed_id: int | None) -> bool:
    """Whether an open game is out of reach, or the pressed message is not its live one."""
    found = select(games.c.id).where(games.c.id == game_id, games.c.guild_id == guild_id, _IS_OPEN)
    is_a_stray = games.c.message_id != pressed_id if pressed_id else false()
    return db.scalar(found.where(~games.c.reachable | is_a_stray)) is not None


def open_in(guild_id: int, channel_id: int) -> tuple[ColumnElement[bool], ...]:
    """The conditions for a channel's open games."""
    # `+ 0` keeps SQLite on the channel's index rather than on the server's.
    return games.c.channel_id == channel_id, games.c.guild_id + 0 == guild_id, _IS_OPEN


def unclosed_in_guild(db: Connection, guild_id: int, modes: Collection[str]) -> dict[int, bool]:
    """The ids of a server's games in those modes, and whether each has a round in play."""
    is_in_play = rounds.c.id.is_not(None) & rounds.c.ended_at.is_(None)
    found = select(games.c.id, is_in_play).outerjoin(rounds, rounds.c.id == games.c.round_id)
    its = found.where(games.c.guild_id == guild_id, games.c.mode.in_(modes))
    rows = db.execute(its.where(games.c.status != Status.CLOSED).order_by(games.c.id))
    return {game_id: bool(in_play) for game_id, in_play in rows}


def redraw(db: Connection, at: float, *which: ColumnElement[bool]) -> Sequence[int]:
    """Have the open games that meet these conditions drawn again, and return their ids."""
    ids = db.scalars(select(games.c.id).where(*which, _IS_OPEN, games.c.reachable)).all()
    if ids:
        shown = update(games).where(games.c.id.in_(ids))
        db.execute(shown.values(version=games.c.version + 1, redraw_at=at))
    return ids


def redraw_in_guild(
    db: Connection, guild_id: int, at: float, modes: Collection[str] | None = None
) -> Sequence[int]:
    """Redraw a server's games, or those of them that are in these modes."""
    of_those_modes = () if modes is None else (games.c.mode.in_(modes),)
    return redraw(db, at, games.c.guild_id == guild_id, *of_those_modes)


def open_in_channel(db: Connection, guild_id: int, channel_id: int, mode: str) -> int | None:
    found = select(games.c.id).where(*open_in(guild_id, channel_id), games.c.mode == mode)
    return db.scalars(found).first()


def redraw_within(db: Connection, game_id: int, now: float, seconds: float) -> None:
    """Have a game drawn again without loading it: now, or with a redraw that is on its way."""
    db.execute(_REDRAW_WITHIN, {"game_id": game_id, "now": now, "latest": now + seconds})
