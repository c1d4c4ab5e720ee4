"""Who can place in a stage, and who is ahead."""

from dataclasses import replace
from math import inf
from typing import NamedTuple

from blackjack.house.tournaments.wallet import MIN_BET, can_bet
from blackjack.values.stack import Stack


class Standing(NamedTuple):
    place: int | None  # None for somebody who has played too little to have one
    stack: Stack


def bets_needed(rounds: int) -> int:
    """How many of so many rounds an entrant must bet in, to place."""
    return max((rounds + 1) // 2, 1)


def own_bets(stack: Stack) -> int:
    return stack.rounds - stack.absences


def went_broke(stack: Stack) -> bool:
    return not can_bet(stack.chips + stack.forfeited)


def has_played(stack: Stack, rounds: int | None = None) -> bool:
    """Whether an entrant can place after so many rounds: by default, those that they were dealt."""
    return went_broke(stack) or own_bets(stack) >= bets_needed(rounds or stack.rounds)


def after_forfeit(stack: Stack, rounds: int) -> Stack:
    """A stack of the qualifier, less the minimum bet for each round that it has not played."""
    if stack.forfeited or went_broke(stack):
        return stack
    cost = min(stack.chips, max(rounds - stack.rounds, 0) * MIN_BET)
    return replace(stack, chips=stack.chips - cost, forfeited=cost)


def of_qualifier(entrants: list[Stack], rounds: int) -> list[Standing]:
    """The standings if it ended now. Ties go to accuracy, then to who finished first."""

    def order(stack: Stack) -> tuple[object, ...]:
        accuracy = stack.best_decisions / stack.decisions if stack.decisions else 0
        how_early = (-(stack.finished_at or inf), -stack.entered_at)
        return has_played(stack, rounds), stack.rounds > 0, _score(stack), accuracy, how_early

    ranked = sorted((after_forfeit(each, rounds) for each in entrants), key=order, reverse=True)
    return [
        Standing(place if has_played(stack, rounds) else None, stack)
        for place, stack in enumerate(ranked, 1)
    ]


def of_final(finalists: list[Stack]) -> list[Standing]:
    """The standings so far. Equal scores share a place."""
    scores = [_score(stack) for stack in finalists if has_played(stack)]

    def order(stack: Stack) -> tuple[object, ...]:
        return has_played(stack), _score(stack), -stack.entered_at

    return [
        Standing(
            1 + sum(each > _score(stack) for each in scores) if has_played(stack) else None, stack
        )
        for stack in sorted(finalists, key=order, reverse=True)
    ]


def leaders(standings: list[Standing]) -> list[Stack]:
    return [stack for place, stack in standings if place == 1]


def _score(stack: Stack) -> tuple[int, ...]:
    """Chips. Below all of those come the broke: by how long they lasted, and what they had."""
    return (-1, stack.rounds, stack.chips_before) if went_broke(stack) else (stack.chips,)
