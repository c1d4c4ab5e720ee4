"""Keyed hashes of a member's id, for the little that must outlast the deletion of their data."""

import hmac

from blackjack.house.transaction import Transaction


def tombstone(tx: Transaction, member_id: int) -> str:
    return _digest(tx, f"{tx.guild_id}:{member_id}")


def ban(tx: Transaction, member_id: int) -> str:
    return _digest(tx, f"ban {tx.guild_id}:{member_id}")


def own_break(tx: Transaction, member_id: int) -> str:
    return _digest(tx, f"break {member_id}")


def adjustment(tx: Transaction, key: str, *terms: int) -> str:
    """A host's key may have a member's id in it, and so may be stored only as a hash."""
    return _digest(tx, f"adjustment {tx.guild_id} {terms} {key}")


def _digest(tx: Transaction, text: str) -> str:
    return hmac.digest(tx.digest_key, text.encode(), "sha256").hex()
