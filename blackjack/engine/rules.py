"""The casino rules that a server may choose, and named sets of them."""

from dataclasses import dataclass
from typing import Any, Self

from blackjack.engine.cards import TWENTY_ONE
from blackjack.engine.round import DEALER_STAYS_AT

MAX_DECKS = 8
BLACKJACK_PAYOUTS = {"3:2": (3, 2), "6:5": (6, 5)}
DOUBLING_TOTALS = {"any": range(TWENTY_ONE), "9-11": range(9, 12), "10-11": range(10, 12)}
HAND_LIMITS = (2, 4)

_CHOICES: dict[str, tuple[object, ...]] = {
    "decks": tuple(range(1, MAX_DECKS + 1)),
    "blackjack_pays": tuple(BLACKJACK_PAYOUTS),
    "double_on": tuple(DOUBLING_TOTALS),
    "max_hands": HAND_LIMITS,
}


@dataclass(frozen=True, slots=True)
class Rules:
    """A casino's rules. Without a hole card there is no surrender, whatever is asked for."""

    decks: int = 6
    hit_soft_17: bool = False
    blackjack_pays: str = "3:2"
    double_after_split: bool = True
    surrender: bool = True
    double_on: str = "any"
    max_hands: int = 4
    resplit_aces: bool = False
    hole_card: bool = True

    def __post_init__(self) -> None:
        for name, value in self.to_json().items():
            choices = _CHOICES.get(name, (True, False))
            if type(value) is not type(choices[0]) or value not in choices:
                allowed = ", ".join(map(repr, choices))
                raise ValueError(f"{name} must be one of {allowed}, not {value!r}")
        if not self.hole_card:
            object.__setattr__(self, "surrender", False)

    def __str__(self) -> str:
        parts = (
            "1 deck" if self.decks == 1 else f"{self.decks} decks",
            f"dealer {'hits' if self.hit_soft_17 else 'stays on'} soft 17",
            f"blackjack pays {self.blackjack_pays}",
            f"{'' if self.double_after_split else 'no '}double after split",
            "late surrender" if self.surrender else "no surrender",
            "" if self.double_on == "any" else f"double on {self.double_on}",
            "split once" if self.max_hands == 2 else "",
            "resplit aces" if self.resplit_aces else "",
            "" if self.hole_card else "no hole card",
        )
        return " · ".join(filter(None, parts))

    @staticmethod
    def preset(name: str) -> "Rules":
        """The rules that have this name in `PRESETS`. Letter case and spaces do not matter."""
        key = "-".join(str(name).lower().replace("_", " ").split())
        if key not in PRESETS:
            raise ValueError(f"{name!r} is not a preset: use one of {list(PRESETS)}")
        return PRESETS[key]

    def may_double(self, total: int, *, is_soft: bool) -> bool:
        """Whether two cards of this total may be doubled. A limit allows hard totals only."""
        return total in DOUBLING_TOTALS[self.double_on] and (self.double_on == "any" or not is_soft)

    def most_hands(self, *, of_aces: bool) -> int:
        """How many hands a pair may become."""
        return 2 if of_aces and not self.resplit_aces else self.max_hands

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__slots__}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(**data)


# docs/rules.md gives their sources. Buttons name a preset by its place, so add to the end.
PRESETS = {
    "standard": Rules(),
    "las-vegas-strip": Rules(decks=4, surrender=False),
    "atlantic-city": Rules(decks=8),
    "european": Rules(double_on="9-11", max_hands=2, hole_card=False),
}


def checked_rules(rules: object) -> Rules:
    """The rules that a caller of the library has passed, if that is what they are."""
    if not isinstance(rules, Rules):
        raise ValueError(f"rules must be a Rules, such as Rules.preset('european'), not {rules!r}")
    return rules


def dealer_draws(total: int, soft: bool, hit_soft_17: bool) -> bool:
    return total < DEALER_STAYS_AT or (total == DEALER_STAYS_AT and soft and hit_soft_17)
