"""`/daily`: the day's chips, and a rescue for a member who is broke.

Days go by Discord's clock: one claim dated a year ahead would shut its member out for that year.
"""

from typing import NamedTuple

from blackjack.engine.chips import TENTHS
from blackjack.house.chips import bank, exclusions, streaks
from blackjack.house.chips.bank import DAY, HOUR
from blackjack.house.chips.refusals import NoDailyChips, NoGiftYet
from blackjack.house.transaction import Member, Transaction
from blackjack.store.queries.accounts import Kind
from blackjack.values.account import Account

RESCUE_CHIPS = 100 * TENTHS  # or the minimum bet, if that is more
STREAK_BONUS_PERCENT = 10
MAX_STREAK_BONUSES = 6


class Gift(NamedTuple):
    daily: int
    rescue: int
    capped: int
    account: Account
    next_daily_at: float
    streak_lapses_at: float | None
    next_rescue_at: float


def take_daily(tx: Transaction, member: Member) -> Gift:
    """Give the day's chips and a rescue, whichever are due. Raises a `Refusal` if neither is."""
    if not tx.options.daily_chips:
        raise NoDailyChips
    account = exclusions.require_allowed(tx, member)
    daily = rescue = capped = 0
    if _next_daily_at(account) <= tx.discord_time:
        streak = account.streak + 1 if _streak_lapses_at(account, tx.discord_time) else 1
        percent = 100 + STREAK_BONUS_PERCENT * min(streak - 1, MAX_STREAK_BONUSES)
        daily = tx.options.daily_chips * percent // 100 // TENTHS * TENTHS
        capped = bank.credit(
            tx, account, Kind.DAILY, daily, daily_at=tx.discord_time, streak=streak
        )
    if _next_rescue_at(account) <= tx.discord_time and (rescue := _rescue(tx, account)):
        bank.credit(tx, account, Kind.RESCUE, rescue, rescue_at=tx.discord_time)
    times = (_next_daily_at(account), _streak_lapses_at(account, tx.discord_time))
    if not (daily or rescue):
        raise NoGiftYet(*times, _rescue(tx, account), _next_rescue_at(account))
    return Gift(daily, rescue, capped, account, *times, _next_rescue_at(account))


def balance(tx: Transaction, member: Member) -> tuple[Account, bool]:
    """The member's account, and whether `/daily` has something for it now."""
    account = exclusions.require_allowed(tx, member)
    gift_at = next_gift_at(tx, account)
    return account, gift_at is not None and gift_at <= tx.discord_time


def next_gift_at(tx: Transaction, account: Account) -> float | None:
    """When `/daily` will next give something. None if this server has turned it off."""
    if not tx.options.daily_chips:
        return None
    if _rescue(tx, account):
        return min(_next_daily_at(account), _next_rescue_at(account))
    return _next_daily_at(account)


def _rescue(tx: Transaction, account: Account) -> int:
    return max(RESCUE_CHIPS, tx.options.min_bet) if account.held < tx.options.min_bet else 0


def _next_daily_at(account: Account) -> float:
    return 0 if account.daily_at is None else (account.daily_at // DAY + 1) * DAY


def _next_rescue_at(account: Account) -> float:
    return 0 if account.rescue_at is None else account.rescue_at + HOUR


def _streak_lapses_at(account: Account, now: float) -> float | None:
    return streaks.lapses_at(account.daily_at, now) if account.streak else None
