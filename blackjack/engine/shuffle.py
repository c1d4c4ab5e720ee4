"""The shuffle that anyone can repeat. docs/fairness.md is its specification."""

import hashlib
import hmac
import secrets
import struct
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import count

from blackjack.engine.cards import DECK, Card

SEED_BYTES = 32

_WORD_RANGE = 1 << 16
_words = struct.Struct(">16H").unpack


def new_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


def commitment(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def phrase_digest(phrase: str) -> bytes:
    """What a member's phrase adds to a shuffle. The phrase itself is never kept."""
    return hashlib.sha256(unicodedata.normalize("NFC", phrase.strip()).encode()).digest()


def shuffled(seed: bytes, decks: int = 1, phrases: Sequence[bytes] = ()) -> Iterator[Card]:
    """Deal a shoe by forward Fisher-Yates, and a fresh one whenever it runs out."""
    mixed_in = b"".join(phrases)
    size = len(DECK) * decks
    position = 0
    swapped: dict[int, int] = {}  # only the slots that differ from an unshuffled shoe
    for block in count():
        for word in _words(hmac.digest(seed, block.to_bytes(4) + mixed_in, "sha256")):
            remaining = size - position
            if word >= _WORD_RANGE - _WORD_RANGE % remaining:
                continue  # these few words would favour the first slots
            pick = position + word % remaining
            yield DECK[swapped.get(pick, pick) % len(DECK)]
            swapped[pick] = swapped.get(position, position)
            position += 1
            if position == size:
                position, swapped = 0, {}
