"""A finished round as a member can take it away, and the check that needs nothing else."""

from collections.abc import Sequence
from typing import Any

from blackjack.engine.cards import code
from blackjack.engine.record import Record
from blackjack.engine.round import IllegalMoveError, Round
from blackjack.engine.shuffle import SEED_BYTES, commitment, phrase_digest

_DISAGREEMENTS = {
    "commitment": "The seed does not hash to the record's commitment.",
    "cards": "The cards are not the ones that the seed deals.",
    "outcomes": "The outcomes are not the ones that the cards and moves give.",
    "staked": "The amounts staked are not the ones that the moves give.",
    "returned": "The payouts are not the ones that the cards and moves give.",
}


class MalformedProofError(ValueError):
    pass


def revealed_seed(record: Record, played: Round) -> str | None:
    """The seed in hex, or None while it is secret: until its round, `played`, is over."""
    return None if played.waiting else record.seed.hex()


def make_proof(record: Record) -> dict[str, Any]:
    played = record.replay()
    if revealed_seed(record, played) is None:
        raise IllegalMoveError("the round is not over")
    results = played.results()
    return record.to_json() | {
        "commitment": commitment(record.seed),
        "cards": [code(card) for card in played.drawn],
        "outcomes": [[hand.outcome for hand in seat.hands] for seat in played.view().seats],
        "unit": "tenths of a chip",
        "staked": [result.staked for result in results],
        "returned": [result.returned for result in results],
    }


def check_proof(
    proof: Any, noted_commitment: str | None = None, phrases: Sequence[str] = ()
) -> list[str]:
    """Every way in which `proof` disagrees with itself, or with what a member noted."""
    try:
        record = Record.from_json(proof)
        claimed = {key: proof[key] for key in _DISAGREEMENTS}
        if any(len(part) != SEED_BYTES for part in (record.seed, *record.phrases)):
            raise ValueError("the seed and each phrase must be 64 hexadecimal digits")
        replayed = make_proof(record)
    except IllegalMoveError as error:
        return [f"The moves do not fit the cards that the seed deals: {error}."]
    except KeyError as error:
        raise MalformedProofError(f"it has no {error}") from None
    except (TypeError, ValueError) as error:
        raise MalformedProofError(str(error)) from None
    problems = [text for key, text in _DISAGREEMENTS.items() if claimed[key] != replayed[key]]
    if len(record.stakes) != len(replayed["staked"]) or (any(record.stakes) and not record.rules):
        problems.append(f"The stakes do not fit a {record.mode} round.")
    if noted_commitment is not None and noted_commitment != replayed["commitment"]:
        problems.append("The seed does not hash to the commitment that you noted.")
    problems += [
        f"The phrase {phrase!r} was not mixed into this shuffle."
        for phrase in phrases
        if phrase_digest(phrase) not in record.phrases
    ]
    return problems
