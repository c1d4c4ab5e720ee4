"""The exact odds, for programs. NumPy is imported by the first call, and not with these names."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from blackjack.engine.cards import TWENTY_ONE, Card, best_total
from blackjack.engine.casino import hand_moves
from blackjack.engine.round import Mode, Move
from blackjack.engine.rules import BLACKJACK_PAYOUTS, Rules, checked_rules
from blackjack.odds.cells import Kind
from blackjack.odds.chart import Analysis, label
from blackjack.odds.position import (
    POINTS,
    Position,
    blackjack_chance,
    blackjack_to_come,
    count_points,
    unseen_counts,
)

_OTHER_SPELLINGS = {"T": "10", "1": "A", "11": "A", "ACE": "A"} | {
    name: name[0] for name in ("JACK", "QUEEN", "KING")
}


class HandAdvice(NamedTuple):
    best: str
    values: dict[str, float]  # each legal move's expected gain per unit bet, best first
    is_exact: bool  # or else too few cards are left, and they are pooled with a fresh shoe


def advise(
    hand: Iterable[str | Card],
    upcard: str | Card,
    *,
    rules: Rules = Rules(),
    seen: Iterable[str | Card] = (),
) -> HandAdvice:
    """The best move for an unsplit hand, and the value of each.

    `seen` is any other cards that have left the shoe. With a hole card, the dealer is taken to
    have looked, and to have no blackjack.
    """
    from blackjack.odds.casino import advise_casino

    position = _position(_cards(hand), as_card(upcard), _cards(seen), checked_rules(rules))
    if position.total == TWENTY_ONE and sum(position.hand) == 2:
        won, per = BLACKJACK_PAYOUTS[rules.blackjack_pays]
        value = (1 - blackjack_to_come(position)) * won / per
        return HandAdvice(Move.STAY.value, {Move.STAY.value: value}, is_exact=True)
    advice = advise_casino(position)
    values = {move.value: advice.values[move] for move in sorted(advice.values, key=advice.loss)}
    return HandAdvice(advice.best.value, values, advice.exact)


def house_edge(rules: Rules = Rules()) -> float:
    """What best play loses a round, as a fraction of the bet. Below zero, it wins."""
    return _analysis(checked_rules(rules)).house_edge


def strategy_chart(rules: Rules = Rules()) -> dict[str, dict[str, dict[str, list[str]]]]:
    """The moves to prefer, best first: by "hard", "soft" or "pairs", then row, then up-card."""
    chart: dict[str, dict[str, dict[str, list[str]]]] = {}
    for kind, section in _analysis(checked_rules(rules)).chart._asdict().items():
        for (row, upcard), moves in sorted(section.items()):
            name = label(row) if kind == Kind.PAIRS else str(row)
            chart.setdefault(kind, {}).setdefault(name, {})[label(upcard)] = list(map(str, moves))
    return chart


def as_card(given: object) -> Card:
    """A card, from itself or its rank. Suits make no difference to the odds."""
    if isinstance(given, Card):
        return given
    rank = re.sub(r"(?<=.)[HDCS♥♦♣♠]\ufe0f?$", "", str(given).strip().upper())
    try:
        return Card("S", _OTHER_SPELLINGS.get(rank, rank))
    except ValueError:
        raise ValueError(f"{given!r} is not a card: use 2 to 10, J, Q, K or A") from None


def _cards(given: object) -> list[Card]:
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise ValueError(f'{given!r} is not a list of cards, such as ["10", "6"]')
    return list(map(as_card, given))


def _position(hand: list[Card], upcard: Card, seen: list[Card], rules: Rules) -> Position:
    total, ranks = best_total(hand), [card.rank for card in hand]
    if len(hand) < 2:
        raise ValueError(f"a hand has at least two cards, not {ranks}")
    if total > TWENTY_ONE:
        raise ValueError(f"the hand {ranks} has already bust, with {total}")
    unseen = unseen_counts(rules.decks, (*hand, upcard, *seen))
    for points, left in zip(POINTS, unseen, strict=True):
        if left < 0:
            raise ValueError(f"the shoe does not hold that many of the card {label(points)}")
    moves = (Move.STAY,) if total == TWENTY_ONE else hand_moves(rules, hand, 1)
    held = count_points(card.points for card in hand)
    position = Position(Mode.CASINO, rules, held, total, upcard.points, unseen, moves)
    if not sum(unseen) or (rules.hole_card and blackjack_chance(position) == 1):
        raise ValueError(f"the {len(seen)} cards in seen leave none that the dealer could hold")
    return position


@lru_cache(maxsize=16)
def _analysis(rules: Rules) -> Analysis:
    from blackjack.odds.analysis import analyse

    return analyse(rules)
