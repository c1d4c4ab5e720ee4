"""What a question can be refused for."""

from dataclasses import dataclass

from blackjack.house.refusal import Refusal


@dataclass
class ChallengeCountsAsTaken(Refusal):
    next_at: float


class ChallengeIsGone(Refusal): ...


class AlreadyShared(Refusal): ...


class NoSurrenderHere(Refusal): ...


class PracticeIsGone(Refusal): ...
