"""`/break`: a member shuts themselves out of play for chips, in every server."""

from blackjack.house.chips import bank, digests, exclusions
from blackjack.house.chips.bank import DAY
from blackjack.house.games import withdraw
from blackjack.house.refusal import UnknownButton
from blackjack.house.transaction import Transaction
from blackjack.store.database import lock
from blackjack.store.queries import accounts, moderation
from blackjack.values.shards import NO_GUILD

MAX_BREAK_DAYS = 365


def take_a_break(tx: Transaction, member_id: int, days: int) -> float:
    """Start a member's break, or lengthen it. Return when it ends."""
    if not 1 <= days <= MAX_BREAK_DAYS:
        raise UnknownButton
    theirs = accounts.of_user(tx.db, member_id)
    lock(tx.db, *(account.guild_id for account in theirs))
    bank.lock_members(tx, member_id)
    until = max(tx.discord_time + days * DAY, exclusions.break_until(tx, member_id) or 0)
    digest = digests.own_break(tx, member_id)
    moderation.exclusions.put(tx.db, digest, guild_id=NO_GUILD, until=until)
    accounts.start_break(tx.db, member_id, until)
    for account in theirs:
        withdraw(tx.in_guild(account.guild_id), member_id)
    return until
