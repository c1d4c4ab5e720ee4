"""An entrant's chips in one stage of a tournament, in tenths."""

from dataclasses import dataclass


@dataclass(slots=True)
class Stack:
    wallet: str
    account_id: int
    tournament_id: int
    entered_at: float
    chips: int
    in_play: int
    forfeited: int
    rounds: int
    decisions: int
    best_decisions: int
    finished_at: float | None
    is_out: bool
    game_id: int | None
    absences: int
    chips_before: int
    stands_by: bool
    member_id: int | None  # these two are its account's
    name: str
