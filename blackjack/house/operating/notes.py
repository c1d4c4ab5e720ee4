"""Small facts that a bot keeps about itself."""

from blackjack.house.transaction import Transaction
from blackjack.store.queries import facts


def recall(tx: Transaction, name: str) -> str | None:
    return facts.get(tx.db, name)


def remember(tx: Transaction, name: str, value: str) -> None:
    facts.put(tx.db, name, value)
