"""Leaderboards: a score for each of some accounts, read in the order of an index.

A page costs as much as the rows before it, and a rank as much as the rows above it.
"""

from typing import Any, NamedTuple

from sqlalchemy import Column, ColumnElement, Connection, func, select, true

from blackjack.store.schema import accounts, attempts, scores

_IS_RANKED = accounts.c.is_ranked == true()
_HAS_A_SCORE = {
    "net": accounts.c.has_played == true(),
    "wins": accounts.c.has_played == true(),
    "trophies": accounts.c.trophies > 0,
    "accuracy": accounts.c.accuracy >= 0,
}


class Scores(NamedTuple):
    score: Column[Any]
    tiebreak: Column[Any]  # the next column of the index
    conditions: tuple[ColumnElement[bool], ...]  # which also join its table to `accounts`

    def page(self, db: Connection, offset: int, limit: int) -> list[tuple[str, int]]:
        """Names and scores, best first."""
        found = select(accounts.c.name, self.score).where(*self.conditions)
        best = found.order_by(self.score.desc(), self.tiebreak.desc())
        return [(name, score) for name, score in db.execute(best.offset(offset).limit(limit))]

    def score_of(self, db: Connection, account_id: int) -> int | None:
        own = select(self.score).where(accounts.c.id == account_id, *self.conditions)
        score: int | None = db.scalar(own)
        return score

    def rank(self, db: Connection, score: int) -> int:
        """The rank of a score. Equal scores share one."""
        ahead = select(func.count()).where(self.score > score, *self.conditions)
        return db.execute(ahead).scalar_one() + 1


def of_accounts(guild_id: int, column: str) -> Scores:
    conditions = (accounts.c.guild_id == guild_id, _IS_RANKED, _HAS_A_SCORE.get(column, true()))
    return Scores(accounts.c[column], accounts.c.user_id, conditions)


def of_period(guild_id: int, period: str, column: str) -> Scores:
    its = scores.c
    conditions = (its.guild_id == guild_id, its.period == period, its.account_id == accounts.c.id)
    return Scores(its[column], its.account_id, (*conditions, _IS_RANKED))


def of_challenge(guild_id: int, day: int) -> Scores:
    its = attempts.c
    conditions = (its.guild_id == guild_id, its.day == day, its.account_id == accounts.c.id)
    return Scores(its.score, its.account_id, (*conditions, its.score.is_not(None), _IS_RANKED))
