"""Hints through the bot's own worker, beside plain memoised recursion."""

import asyncio
import time
from collections.abc import Awaitable
from contextlib import closing
from functools import cache
from itertools import combinations_with_replacement, product
from random import Random
from statistics import median

from benchmarks.timing import milliseconds
from blackjack.engine.cards import ACE, TWENTY_ONE, Card, flexible_total
from blackjack.engine.casino import Casino
from blackjack.engine.round import Mode, Move, showdown
from blackjack.engine.rules import Rules, dealer_draws
from blackjack.engine.shuffle import shuffled
from blackjack.odds.chart import label
from blackjack.odds.coach import Coach
from blackjack.odds.position import POINTS, Counts, Position, position_of, sum_points, with_card

RULES = Rules()


def position(game: Casino) -> Position:
    seat = game.waiting[0]
    return position_of(game.view(), seat, Mode.CASINO, game.rules, game.legal_moves(seat))


def played_positions() -> list[Position]:
    random = Random(1)
    found: list[Position] = []
    while len(found) < 2_000:
        game = Casino(shuffled(random.randbytes(32), RULES.decks), RULES, [10] * 4)
        while game.waiting:
            if not game.insuring:
                found.append(position(game))
            game.play(game.waiting[0], random.choice(game.legal_moves(game.waiting[0])))
    return found


def opening_positions(rules: Rules) -> list[Position]:
    found = []
    for (first, second), upcard in product(combinations_with_replacement(POINTS, 2), POINTS):
        deal = (Card("S", label(points)) for points in (first, upcard, second, 7, 7, 7, 7, 7, 7))
        game = Casino(deal, rules, [10])
        if game.insuring:
            game.play(0, Move.DECLINE)
        if game.waiting:
            found.append(position(game))
    return found


def plain_hit_value(start: Position) -> float:
    """The textbook method, for an up-card under which the dealer does not peek."""

    def draws(shoe: Counts) -> list[tuple[int, float, Counts]]:
        return [(p, shoe[p - 1] / sum(shoe), with_card(shoe, p, -1)) for p in POINTS if shoe[p - 1]]

    @cache
    def stay(total: int, hard: int, has_ace: bool, shoe: Counts) -> float:
        dealer = flexible_total(hard, has_ace)
        if not dealer_draws(dealer, dealer != hard, RULES.hit_soft_17):
            return showdown(total, dealer).sign
        return sum(c * stay(total, hard + p, has_ace or p == ACE, s) for p, c, s in draws(shoe))

    def hit(hard: int, has_ace: bool, shoe: Counts) -> float:
        return sum(c * best(hard + p, has_ace or p == ACE, s) for p, c, s in draws(shoe))

    @cache
    def best(hard: int, has_ace: bool, shoe: Counts) -> float:
        if hard > TWENTY_ONE:
            return -1
        staying = stay(flexible_total(hard, has_ace), start.upcard, False, shoe)
        return max(staying, hit(hard, has_ace, shoe))

    return hit(sum_points(start.hand), start.hand[0] > 0, start.unseen)


async def timed(work: Awaitable[object]) -> float:
    start = time.perf_counter()
    await work
    return (time.perf_counter() - start) * 1_000


async def main() -> None:
    with closing(Coach()) as coach:
        played = played_positions()
        print(f"the worker's start and first hint: {await timed(coach.judge(played[:1])):.0f} ms")
        times = {each: await timed(coach.judge([each])) for each in dict.fromkeys(played[1:])}
        print(
            f"hints at a table of four ({len(times)}, none cached): "
            f"median {median(times.values()):.2f} ms, worst {max(times.values()):.0f} ms"
        )
        openings = opening_positions(Rules(decks=8, hit_soft_17=True))
        every = [await timed(coach.judge([each])) for each in openings]
        print(
            f"every opening hand, 8 decks, dealer hits soft 17 ({len(every)}): "
            f"median {median(every):.2f} ms, worst {max(every):.0f} ms"
        )
        sample = [each for each in times if 1 < each.upcard < 10 and Move.SPLIT not in each.moves][
            :40
        ]
        plain = sum(milliseconds(plain_hit_value, each) for each in sample)
        ours = sum(times[each] for each in sample)
        answers = await coach.judge(sample)
        gap = max(
            abs(plain_hit_value(p) - a.values[Move.HIT])
            for p, a in zip(sample, answers, strict=True)
        )
        print(f"{len(sample)} by plain recursion: {plain / ours:.0f}x as long, within {gap:.0e}")
        fresh = [each for each in opening_positions(Rules(decks=3)) if Move.SPLIT not in each.moves]
        alone = [await timed(coach.judge([each])) for each in fresh[::2]]
        analysing, beside = asyncio.create_task(coach.analyse(Rules(decks=5))), []
        for each in fresh[1::2]:
            if analysing.done():
                break
            beside.append(await timed(coach.judge([each])))
        await analysing
        for title, hints in (("by themselves", alone), ("during an analysis", beside)):
            print(
                f"{len(hints)} hints {title}: median {median(hints):.1f} ms, "
                f"worst {max(hints):.0f} ms"
            )


if __name__ == "__main__":
    asyncio.run(main())
