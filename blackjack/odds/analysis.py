"""The house edge and the basic-strategy chart of a rule set, from every opening deal."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache, lru_cache
from itertools import combinations_with_replacement

from blackjack.engine.cards import ACE, TWENTY_ONE, flexible_total
from blackjack.engine.round import HIT_OR_STAY, Move
from blackjack.engine.rules import BLACKJACK_PAYOUTS, MAX_HANDS, Rules
from blackjack.odds.casino import SURRENDER_VALUE
from blackjack.odds.chart import Analysis, Chart, Section
from blackjack.odds.dealer import RememberingDealer, casino_dealer
from blackjack.odds.hands import HandValues
from blackjack.odds.position import ONE_DECK, POINTS, Position, count_points, sum_points, with_card
from blackjack.odds.splits import split_value

_Values = dict[Move, float]


@cache
def analyse(rules: Rules) -> Analysis:
    chart = Chart({}, {}, {})
    shoe = tuple(count * rules.decks for count in ONE_DECK)
    gain = sum(
        shoe[upcard - 1] / sum(shoe) * _against(upcard, with_card(shoe, upcard, -1), rules, chart)
        for upcard in POINTS
    )
    return Analysis(-gain, chart)


def chart_move(position: Position) -> Move | None:
    """What the chart says, at the cost of one of its columns and not of the whole analysis."""
    if position.rules is None:
        return None
    if Move.DECLINE in position.moves:
        return Move.DECLINE
    hard = sum_points(position.hand)
    pairs = (hard // 2,) if Move.SPLIT in position.moves else ()
    column = _column(position.rules, position.upcard, pairs)
    return column.move_for(position.total, hard, position.upcard, position.moves)


@lru_cache(maxsize=512)
def _column(rules: Rules, upcard: int, pairs: Collection[int]) -> Chart:
    chart = Chart({}, {}, {})
    shoe = tuple(count * rules.decks for count in ONE_DECK)
    _against(upcard, with_card(shoe, upcard, -1), rules, chart, pairs)
    return chart


def _against(
    upcard: int, shoe: tuple[int, ...], rules: Rules, chart: Chart, pairs: Collection[int] = POINTS
) -> float:
    """Fill in one column of the chart, and return the expected gain if only `pairs` are split."""
    dealer = RememberingDealer(casino_dealer(upcard, rules.hit_soft_17))
    hands = HandValues(count_points([]), shoe, upcard, dealer)
    won, per = BLACKJACK_PAYOUTS[rules.blackjack_pays]
    by_total: dict[tuple[bool, int], _Values] = defaultdict(lambda: defaultdict(float))
    gain = 0.0
    for low, high in combinations_with_replacement(POINTS, 2):
        one_card = hands.draws.after[0, low - 1]
        row = hands.draws.after[one_card, high - 1]
        chance = hands.next_card[0, low - 1] * hands.next_card[one_card, high - 1]
        chance *= 1 if low == high else 2
        no_blackjack = hands.no_blackjack[row]
        total = flexible_total(low + high, low == ACE)
        if total == TWENTY_ONE:
            gain += chance * no_blackjack * won / per
            continue
        values = {
            Move.STAY: hands.stay[row],
            Move.HIT: hands.hit[row],
            Move.DOUBLE: hands.double[row],
        }
        if rules.surrender:
            values[Move.SURRENDER] = SURRENDER_VALUE * no_blackjack
        if low == high and low in pairs:
            unseen = with_card(shoe, low, -2)
            split = split_value(low, unseen, upcard, dealer, rules, MAX_HANDS)
            chart.pairs[low, upcard] = _preferences(values | {Move.SPLIT: split})
            best = max(split, *values.values())
        else:
            best = max(values.values())
        gain += chance * (best - (1 - no_blackjack))
        # A total's row averages the two-card hands that make it; pairs have rows of their own.
        if low != high or total == TWENTY_ONE - 1:
            for move, value in values.items():
                by_total[low == ACE, total][move] += chance * value
    for (soft, total), values in by_total.items():
        section: Section = chart.soft if soft else chart.hard
        section[total, upcard] = _preferences(values)
    return float(gain)


def _preferences(values: _Values) -> tuple[Move, ...]:
    ranked = sorted(values, key=values.__getitem__, reverse=True)
    return tuple(ranked[: min(map(ranked.index, HIT_OR_STAY)) + 1])
