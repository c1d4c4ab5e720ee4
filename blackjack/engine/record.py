"""A round as it is stored: its rules, its seed and its moves. All else is replayed."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple, Self

from blackjack.engine.casino import Casino
from blackjack.engine.deck import LazyDeck
from blackjack.engine.round import INSURANCE_MOVES, Mode, Move, Round, check_seat_count
from blackjack.engine.rules import Rules
from blackjack.engine.shuffle import shuffled
from blackjack.engine.solo import Solo
from blackjack.engine.table import Blackjack, Player

# The fields of `Rules` that a record has, by its format. A record takes the first that can say its
# rules. Add a format, and keep the old behaviour for old rounds, if a seed or a move ever means
# something new. tests/fixtures/rounds-format-*.json hold each to its word.
_FIRST_RULES = ("decks", "hit_soft_17", "blackjack_pays", "double_after_split", "surrender")
FORMATS = {
    1: _FIRST_RULES,
    2: (*_FIRST_RULES, "double_on", "max_hands", "resplit_aces", "hole_card"),
}


class Step(NamedTuple):
    seat: int
    move: Move
    idle: bool = False  # played for the seat, not by it
    short: bool = False  # the seat could not afford the moves that cost chips
    hinted: bool = False  # the seat had been given a hint for this decision


@dataclass(slots=True)
class Record:
    mode: Mode
    seed: bytes = field(repr=False)
    stakes: tuple[int, ...]  # one a seat; zeros where no chips are played for
    rules: Rules | None = None
    phrases: tuple[bytes, ...] = ()
    steps: list[Step] = field(default_factory=list)

    @property
    def decision(self) -> int:
        """Names the open decision. Insurance is one decision, as all seats answer at once."""
        return len(self.turns)

    @property
    def turns(self) -> list[Step]:
        """The steps that played a hand, by their decision's number. Insurance plays none."""
        return [step for step in self.steps if step.move not in INSURANCE_MOVES]

    @property
    def seats_played_for(self) -> frozenset[int]:
        """Those whose hand the idle move has played."""
        return frozenset(step.seat for step in self.turns if step.idle)

    def deal(self) -> Round:
        """The round as it stood before any move."""
        check_seat_count(len(self.stakes))
        if self.mode is Mode.CASINO:
            if self.rules is None:
                raise ValueError("a casino round needs its rules")
            cards = shuffled(self.seed, self.rules.decks, self.phrases)
            return Casino(cards, self.rules, self.stakes)
        cards = shuffled(self.seed, 1, self.phrases)
        if self.mode is Mode.SOLO:
            return Solo(cards)
        return Blackjack([Player("") for _ in self.stakes], deck=LazyDeck(cards))

    def replay(self) -> Round:
        played = self.deal()
        for step in self.steps:
            played.play(step.seat, step.move)
        return played

    def to_json(self) -> dict[str, Any]:
        number, rules = _stored_rules(self.rules) if self.rules else (1, None)
        return {
            "format": number,
            "mode": self.mode,
            "rules": rules and dict(rules),
            "seed": self.seed.hex(),
            "phrases": [phrase.hex() for phrase in self.phrases],
            "stakes": list(self.stakes),
            "moves": [_step_to_json(step) for step in self.steps],
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        number, rules = data["format"], data["rules"] or {}
        if number not in FORMATS:
            raise ValueError(f"this release reads round formats {list(FORMATS)}, not {number!r}")
        if unknown := set(rules).difference(FORMATS[number]):
            raise ValueError(f"round format {number} has no rule {min(unknown)!r}")
        return cls(
            Mode(data["mode"]),
            bytes.fromhex(data["seed"]),
            tuple(data["stakes"]),
            Rules.from_json(rules) if rules else None,
            tuple(map(bytes.fromhex, data["phrases"])),
            [
                Step(seat, Move(move), "idle" in notes, "short" in notes, "hinted" in notes)
                for seat, move, *notes in data["moves"]
            ],
        )


@lru_cache(maxsize=64)
def _stored_rules(rules: Rules) -> tuple[int, dict[str, Any]]:
    """The first format that can say these rules, and how it says them."""
    said = (
        (number, {name: getattr(rules, name) for name in names})
        for number, names in FORMATS.items()
    )
    return next((number, values) for number, values in said if Rules(**values) == rules)


def _step_to_json(step: Step) -> list[int | str]:
    notes = {"idle": step.idle, "short": step.short, "hinted": step.hinted}
    return [step.seat, step.move, *(note for note, applies in notes.items() if applies)]
