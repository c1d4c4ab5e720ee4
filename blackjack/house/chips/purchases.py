"""Buying a role with chips. A member ends with the role or the chips, never both or neither.

The chips go first, and the purchase is stored with them. It is then due until Discord has either
given the role, or shown that the member lacks it and cannot get it. Only the second is refunded.
"""

from blackjack.house.chips import bank, exclusions, refusals
from blackjack.house.chips.bank import DAY, HOUR
from blackjack.house.transaction import Member, Transaction
from blackjack.store.queries import rewards
from blackjack.store.queries.accounts import Kind
from blackjack.values.reward import Purchase, Reward, RoleOf
from blackjack.values.shards import Shards

RETRY_SECONDS = 30
RETRY_AFTER_A_REFUSAL = HOUR  # as refusals count towards a ban by Discord
DUE_AT_ONCE = 200


def offered(tx: Transaction) -> list[Reward]:
    return rewards.offered(tx.db, tx.guild_id)


def check(tx: Transaction, member: Member, reward: Reward, *, has_role: bool) -> Purchase:
    """Refuse a purchase that cannot be made. Return what it would add to."""
    account, of = (
        exclusions.require_allowed(tx, member),
        RoleOf(tx.guild_id, member.id, reward.role_id),
    )
    if reward not in offered(tx):
        raise refusals.OfferHasChanged
    held = rewards.purchase(tx.db, of)
    if held and held.paid:
        raise refusals.PurchaseUnderWay
    if has_role and held is None:  # it is theirs for good, and must not be taken back
        raise refusals.HasTheRole
    if account.balance < reward.price:
        raise refusals.RewardTooDear(reward.price, account.balance)
    return held or Purchase(of, account.id)


def buy(tx: Transaction, member: Member, reward: Reward, *, has_role: bool) -> RoleOf:
    """Take the chips. Follow this with `given` or `refund`."""
    bought, account = check(tx, member, reward, has_role=has_role), bank.account_of(tx, member)
    bank.credit(tx, account, Kind.REWARD, -reward.price)
    bought.buyer_id, bought.paid, bought.days = account.id, reward.price, reward.days
    bought.due_at = tx.now + RETRY_SECONDS
    rewards.put_purchase(tx.db, bought)
    return bought.of


def due(tx: Transaction, shards: Shards) -> list[RoleOf]:
    return rewards.due(tx.db, shards, tx.now, DUE_AT_ONCE)


def unfinished(tx: Transaction, of: RoleOf) -> Purchase | None:
    """The purchase, if its role is to be given now, or else taken back."""
    bought = rewards.purchase(tx.db, of)
    has_ended = bought and bought.ends_at is not None and bought.ends_at <= tx.now
    return bought if bought and (bought.paid or has_ended) else None


def given(tx: Transaction, of: RoleOf) -> float | None:
    """Note that the member has the role. Return when it ends, if it does."""
    bought = rewards.purchase(tx.db, of)
    if bought is None or not bought.paid:
        return None
    ends_at = max(bought.ends_at or 0, tx.now) + bought.days * DAY if bought.days else None
    _hold_until(tx, bought, ends_at)
    return ends_at


def refund(tx: Transaction, of: RoleOf) -> None:
    """Return the chips for a role that the member does not have, and cannot be given."""
    bought = rewards.purchase(tx.db, of)
    if bought and bought.paid and bought.buyer_id:
        bank.credit(tx, bank.account_as_named(tx, Member(of.user_id, "")), Kind.REWARD, bought.paid)
        _hold_until(tx, bought, bought.ends_at)


def taken_back(tx: Transaction, of: RoleOf) -> None:
    bought = rewards.purchase(tx.db, of)
    if bought and bought.paid:  # bought again meanwhile, so it is about to be given again
        bought.ends_at = None
        rewards.put_purchase(tx.db, bought)
    else:
        rewards.drop_purchase(tx.db, of)


def try_again(tx: Transaction, of: RoleOf, *, was_refused: bool) -> None:
    bought = rewards.purchase(tx.db, of)
    if bought and was_refused and bought.buyer_id is None:  # a deletion leaves no id waiting
        rewards.drop_purchase(tx.db, of)
    elif bought:
        bought.due_at = tx.now + (RETRY_AFTER_A_REFUSAL if was_refused else RETRY_SECONDS)
        rewards.put_purchase(tx.db, bought)


def _hold_until(tx: Transaction, bought: Purchase, ends_at: float | None) -> None:
    if ends_at is None:
        rewards.drop_purchase(tx.db, bought.of)
    else:
        rewards.put_purchase(
            tx.db, Purchase(bought.of, bought.buyer_id, ends_at=ends_at, due_at=ends_at)
        )
