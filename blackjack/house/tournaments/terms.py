"""The options of `/tournament`, and who may ask for which."""

from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from blackjack.engine.chips import TENTHS
from blackjack.house import admin_log
from blackjack.house.admin_log import AdminAction
from blackjack.house.chips import exclusions
from blackjack.house.chips.refusals import AmountOutOfRange
from blackjack.house.live.message import TOKEN_SECONDS
from blackjack.house.live.requests import Command
from blackjack.house.options import MAX_AMOUNT
from blackjack.house.tournaments import refusals
from blackjack.house.tournaments.typed_times import TypedTime, read_time
from blackjack.house.transaction import Transaction

MIN_ROUNDS, DEFAULT_ROUNDS, MAX_ROUNDS = 3, 10, 30
DEFAULT_MINUTES, MAX_MINUTES = 5, 24 * 60


class Terms(NamedTuple):
    rounds: int = DEFAULT_ROUNDS
    minutes: int | None = None
    prize: int = 0
    at: TypedTime | None = None

    def sign_up_seconds(self, start: datetime | None, now: float) -> int:
        return round(start.timestamp() - now) if start else (self.minutes or DEFAULT_MINUTES) * 60


def check_terms(
    tx: Transaction, command: Command, terms: Terms, is_manager: bool
) -> tuple[int, datetime | None]:
    """Refuse terms that cannot be met, and log a prize. Return the opener and any fixed start."""
    opener_id = exclusions.require_unbanned(tx, command.member)
    if terms.at and terms.minutes:
        raise refusals.TwoStartTimes
    now = datetime.fromtimestamp(tx.now, ZoneInfo(tx.options.timezone))
    start = read_time(terms.at, now) if terms.at else None
    if not command.may_post and (start or terms.sign_up_seconds(None, tx.now) > TOKEN_SECONDS):
        raise refusals.CannotPostHere
    if terms.prize:
        if not is_manager:
            raise refusals.PrizeNeedsAManager
        if not TENTHS <= terms.prize <= MAX_AMOUNT:
            raise AmountOutOfRange(MAX_AMOUNT)
        admin_log.note(tx, command.member, AdminAction.PRIZE, amount=terms.prize)
    return opener_id, start
