"""Putting roles on offer for chips, and taking them off."""

from collections.abc import Set

from blackjack.house import admin_log
from blackjack.house.admin_log import AdminAction
from blackjack.house.chips import purchases
from blackjack.house.chips.refusals import AmountOutOfRange, NotOnOffer, TooManyRewards
from blackjack.house.options import MAX_BALANCE
from blackjack.house.transaction import Member, Transaction
from blackjack.store.queries import rewards
from blackjack.values.reward import Reward

MAX_REWARDS = 10  # so that they fit the admin's overview
MAX_DAYS = 365


def offer(tx: Transaction, admin: Member, reward: Reward, role_ids: Set[int]) -> None:
    """Offer a role, or change its terms. Offers of roles that are not in `role_ids` go."""
    if not 0 < reward.price <= MAX_BALANCE:
        raise AmountOutOfRange(MAX_BALANCE)
    for each in purchases.offered(tx):
        if each.role_id not in role_ids:
            rewards.withdraw(tx.db, tx.guild_id, each.role_id)
    rewards.offer(tx.db, tx.guild_id, reward)
    if len(purchases.offered(tx)) > MAX_REWARDS:
        raise TooManyRewards(MAX_REWARDS)
    terms = {"role": reward.role_id, "amount": reward.price, "days": reward.days}
    admin_log.note(tx, admin, AdminAction.OFFER, None, **terms)


def withdraw(tx: Transaction, admin: Member, role_id: int) -> None:
    """Take a role off offer. Those who have bought it keep it for their time."""
    if all(each.role_id != role_id for each in purchases.offered(tx)):
        raise NotOnOffer
    rewards.withdraw(tx.db, tx.guild_id, role_id)
    admin_log.note(tx, admin, AdminAction.WITHDRAW_OFFER, role=role_id)
