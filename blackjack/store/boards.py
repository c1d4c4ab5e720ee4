"""Leaderboards: a score for each of some accounts, read in the order of an index."""

from typing import Any, NamedTuple

from sqlalchemy import Column, ColumnElement, Connection, func, select

from blackjack.store.schema import accounts, attempts


class Board(NamedTuple):
    score: Column[Any]
    account_id: Column[Any]  # in the same table
    tiebreak: Column[Any]  # the next column of the index
    conditions: tuple[ColumnElement[bool], ...]

    def page(self, db: Connection, offset: int, limit: int) -> list[tuple[str, int]]:
        """Names and scores, best first."""
        found = select(self.account_id, self.score).where(*self.conditions)
        best = found.order_by(self.score.desc(), self.tiebreak.desc())
        rows = db.execute(best.offset(offset).limit(limit)).all()
        named = select(accounts.c.id, accounts.c.name).where(accounts.c.id.in_(r[0] for r in rows))
        names = {row.id: row.name for row in db.execute(named)}
        return [(names[account_id], score) for account_id, score in rows]

    def score_of(self, db: Connection, account_id: int) -> int | None:
        own = select(self.score).where(self.account_id == account_id, *self.conditions)
        score: int | None = db.scalar(own)
        return score

    def rank(self, db: Connection, score: int) -> int:
        """Equal scores share a rank."""
        ahead = select(func.count()).where(self.score > score, *self.conditions)
        return db.execute(ahead).scalar_one() + 1


def of_accounts(guild_id: int, column: str) -> Board:
    its = accounts.c
    return Board(
        its[column], its.id, its.user_id, (its.guild_id == guild_id, its.user_id.is_not(None))
    )


def of_challenge(guild_id: int, day: int) -> Board:
    its = attempts.c
    conditions = (its.guild_id == guild_id, its.day == day, its.score.is_not(None))
    return Board(its.score, its.account_id, its.account_id, conditions)
