"""The house edge and the basic-strategy chart of a rule set, from every opening deal."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from blackjack.engine.cards import ACE, TWENTY_ONE, flexible_total
from blackjack.engine.round import HIT_OR_STAY, INSURANCE_MOVES, Move
from blackjack.engine.rules import BLACKJACK_PAYOUTS, Rules
from blackjack.odds.casino import SURRENDER_VALUE, advise_insurance
from blackjack.odds.cells import UPCARDS
from blackjack.odds.chart import Analysis, Chart, Odds, Opening, Section
from blackjack.odds.dealer import RememberingDealer, casino_dealer
from blackjack.odds.hands import HandValues
from blackjack.odds.position import (
    ONE_DECK,
    POINTS,
    Advice,
    Counts,
    Position,
    count_points,
    sum_points,
    with_card,
)
from blackjack.odds.splits import split_value

_Values = dict[Move, float]

_CARDS_SEEN_AT_AN_OPENING = 3


class _Deal(NamedTuple):
    """Two cards against an up-card. `values` and `bust` are joint with `is_played`."""

    opening: Opening
    unseen: Counts
    chance: float
    no_blackjack: float  # for the dealer
    is_played: float  # the same, or 1 if the dealer has no hole card to look at
    values: _Values  # empty for the player's blackjack
    bust: float
    dealer_bust_chance: float

    @property
    def total(self) -> int:
        return flexible_total(self.opening.low + self.opening.high, self.opening.low == ACE)


def analyse(rules: Rules) -> Analysis:
    chart, openings, gain = Chart({}, {}, {}), dict[Opening, Odds](), 0.0
    for upcard in UPCARDS:
        deals = list(_deals(rules, upcard, POINTS))
        _fill_column(chart, upcard, deals)
        for deal in deals:
            gain += deal.chance * _gain(deal, rules)
            openings.update(_decisions(deal))
    return Analysis(-gain, chart, openings)


def chart_move(position: Position, chart: Chart | None = None) -> Move | None:
    """What the chart says. Without `chart`, only the one column of it is worked out."""
    if position.rules is None:
        return None
    pairs = (sum_points(position.hand) // 2,) if Move.SPLIT in position.moves else ()
    return (chart or _column(position.rules, position.upcard, pairs)).move_at(position)


def opening_advice(position: Position, analysis: Analysis) -> Advice | None:
    """Look a lone player's first decision up in its rules' analysis. None for any other."""
    assert position.rules is not None
    cards_seen = position.rules.decks * sum(ONE_DECK) - sum(position.unseen)
    if cards_seen != _CARDS_SEEN_AT_AN_OPENING or Move.DECLINE in position.moves:
        return None
    low, high = (points for points in POINTS for _ in range(position.hand[points - 1]))
    advice = analysis.openings[Opening(low, high, position.upcard)].advice
    return advice._replace(values={m: v for m, v in advice.values.items() if m in position.moves})


@lru_cache(maxsize=512)
def _column(rules: Rules, upcard: int, pairs: Collection[int]) -> Chart:
    chart = Chart({}, {}, {})
    _fill_column(chart, upcard, list(_deals(rules, upcard, pairs)))
    return chart


def _deals(rules: Rules, upcard: int, pairs: Collection[int]) -> Iterator[_Deal]:
    """Every deal against one up-card. Splits are slow to value, so only `pairs` get theirs."""
    whole_shoe = tuple(count * rules.decks for count in ONE_DECK)
    shoe = with_card(whole_shoe, upcard, -1)
    dealer = RememberingDealer(casino_dealer(upcard, rules.hit_soft_17))
    hands = HandValues(count_points([]), shoe, upcard, dealer, rules)
    for low, high in combinations_with_replacement(POINTS, 2):
        one_card = hands.draws.after[0, low - 1]
        row = hands.draws.after[one_card, high - 1]
        chance = hands.next_card[0, low - 1] * hands.next_card[one_card, high - 1]
        chance *= (1 if low == high else 2) * whole_shoe[upcard - 1] / sum(whole_shoe)
        unseen = with_card(with_card(shoe, low, -1), high, -1)
        no_blackjack, values = float(hands.no_blackjack[row]), _Values()
        is_played, total = float(hands.is_played[row]), flexible_total(low + high, low == ACE)
        if total < TWENTY_ONE:
            values[Move.STAY] = float(hands.stay[row])
            values[Move.HIT] = float(hands.hit[row])
            if rules.may_double(total, is_soft=low == ACE):
                values[Move.DOUBLE] = float(hands.double[row])
            if rules.surrender:
                values[Move.SURRENDER] = SURRENDER_VALUE * no_blackjack
        if low == high and low in pairs:
            values[Move.SPLIT] = float(split_value(low, unseen, upcard, dealer, rules))
        opening = Opening(low, high, upcard)
        busts = float(hands.bust[row]), hands.dealer_bust_chance(row)
        yield _Deal(opening, unseen, float(chance), no_blackjack, is_played, values, *busts)


def _gain(deal: _Deal, rules: Rules) -> float:
    if deal.values:
        return max(deal.values.values()) - (1 - deal.is_played)
    won, per = BLACKJACK_PAYOUTS[rules.blackjack_pays]
    return deal.no_blackjack * won / per


def _decisions(deal: _Deal) -> Iterator[tuple[Opening, Odds]]:
    if not deal.values:
        return
    opening, is_played = deal.opening, deal.is_played
    advice = Advice(
        {move: value / is_played for move, value in deal.values.items()},
        deal.bust / is_played,
        dealer_bust_chance=deal.dealer_bust_chance,
    )
    yield opening, Odds(deal.chance * is_played, advice)
    if opening.upcard == ACE:
        insurance = advise_insurance(deal.unseen, INSURANCE_MOVES)
        yield opening._replace(is_insurance=True), Odds(deal.chance, insurance)


def _fill_column(chart: Chart, upcard: int, deals: list[_Deal]) -> None:
    by_total: dict[tuple[bool, int], _Values] = defaultdict(lambda: defaultdict(float))
    for deal in deals:
        low, high, *_ = deal.opening
        if Move.SPLIT in deal.values:
            chart.pairs[low, upcard] = _preferences(deal.values)
        # A total's row averages the two-card hands that make it; pairs have rows of their own.
        if low != high or deal.total == TWENTY_ONE - 1:
            for move, value in deal.values.items():
                if move is not Move.SPLIT:
                    by_total[low == ACE, deal.total][move] += deal.chance * value
    for (soft, total), values in by_total.items():
        section: Section = chart.soft if soft else chart.hard
        section[total, upcard] = _preferences(values)


def _preferences(values: _Values) -> tuple[Move, ...]:
    ranked = sorted(values, key=values.__getitem__, reverse=True)
    return tuple(ranked[: min(map(ranked.index, HIT_OR_STAY)) + 1])
