"""Roles for chips. Amounts are in tenths."""

from dataclasses import dataclass
from typing import NamedTuple


class Reward(NamedTuple):
    """A role that is on offer."""

    role_id: int
    price: int
    days: int  # 0 for good


class RoleOf(NamedTuple):
    """One role of one member."""

    guild_id: int
    user_id: int
    role_id: int


@dataclass(slots=True)
class Purchase:
    """A bought role that has yet to be given, or to be taken back."""

    of: RoleOf
    buyer_id: int | None  # an account's; None once its member has deleted their data
    paid: int = 0  # and not yet confirmed by Discord
    days: int = 0  # that this pays for
    ends_at: float | None = None
    due_at: float = 0.0
