import hashlib
import hmac
import re
from collections import Counter
from itertools import count, islice

import pytest

from blackjack.engine.cards import DECK, code
from blackjack.engine.shuffle import commitment, phrase_digest, shuffled
from tests.support.process import ROOT


def seed(number):
    return number.to_bytes(32)


def by_the_book(key, decks, phrases, wanted):
    """docs/fairness.md, word for word, sharing no code with the engine."""
    tail = b"".join(hashlib.sha256(phrase.encode()).digest() for phrase in phrases)
    stream = (byte for n in count() for byte in hmac.digest(key, n.to_bytes(4) + tail, "sha256"))
    dealt = []
    while True:
        shoe = [r + s for s in "HDCS" for r in [*map(str, range(2, 11)), *"JQKA"]] * decks
        for i in range(len(shoe)):
            n = len(shoe) - i
            while (word := next(stream) * 256 + next(stream)) >= 65536 - 65536 % n:
                pass
            j = i + word % n
            shoe[i], shoe[j] = shoe[j], shoe[i]
            dealt.append(shoe[i])
            if len(dealt) == wanted:
                return dealt


@pytest.mark.parametrize(("decks", "phrases"), [(1, []), (8, ["one", "two"])])
def test_the_lazy_shuffle_is_plain_fisher_yates(decks, phrases):
    digests = [phrase_digest(phrase) for phrase in phrases]
    for number in range(20):
        ours = map(code, islice(shuffled(seed(number), decks, digests), 900))
        assert list(ours) == by_the_book(seed(number), decks, phrases, 900)


def test_the_published_vectors():
    doc = (ROOT / "docs" / "fairness.md").read_text(encoding="utf-8")
    key = bytes(range(32))
    assert commitment(key) in doc
    vectors = re.findall(r"(?m)^\| (\d) \| (.*?) \| (\d+) to (\d+) \| `(.*?)` \|$", doc)
    assert len(vectors) >= 4
    for decks, phrases, first, last, dealt in vectors:
        digests = [phrase_digest(phrase) for phrase in re.findall("`(.*?)`", phrases)]
        ours = islice(shuffled(key, int(decks), digests), int(first) - 1, int(last))
        assert " ".join(map(code, ours)) == dealt


def test_a_shoe_holds_each_card_once_a_deck_and_then_a_fresh_one_follows():
    cards = shuffled(seed(1), decks=2)
    first, second = list(islice(cards, 104)), list(islice(cards, 104))
    assert Counter(first) == Counter(second) == Counter(DECK * 2)
    assert first != second


def test_every_card_is_equally_likely_in_every_place():
    shuffles = 5_200
    seen = Counter(
        cell for number in range(shuffles) for cell in enumerate(islice(shuffled(seed(number)), 52))
    )
    expected = shuffles / 52
    chi_squared = sum((times - expected) ** 2 / expected for times in seen.values()) * 51 / 52
    freedom = 51 * 51
    assert len(seen) == 52 * 52
    assert abs(chi_squared - freedom) < 4 * (2 * freedom) ** 0.5


def test_a_phrase_is_the_same_however_it_was_typed():
    assert phrase_digest(" cafe\u0301 ") == phrase_digest("caf\u00e9") != phrase_digest("cafe")
