"""The simulator beside the blackjack21 package, its memory, and the published house edge."""

import tracemalloc
from collections import Counter
from statistics import median

import blackjack21

from benchmarks.timing import milliseconds
from blackjack.engine.round import Mode
from blackjack.odds.simulate import Simulation, Tally, estimates, run
from tests.support.reference import CHART_HOUSE_EDGE, PUBLISHED_CHART

ROUNDS = 20_000
EDGE_ROUNDS = 10_000_000


def ours(rounds: int = ROUNDS) -> Tally:
    return sum(run(Simulation(Mode.CASINO, rounds, seed=1)), Counter())


def theirs(*, fresh_shoe: bool) -> None:
    """The same work: one seat, six decks, hit below 17."""
    deck = blackjack21.Deck(blackjack21.DEFAULT_SUITS, count=6)
    reshuffle = deck.reset if fresh_shoe else blackjack21.shoe_reset_hook(deck)
    table = blackjack21.Table([("A", 10)], deck, on_round_reset=reshuffle)
    for _ in range(ROUNDS):
        table.start_game()
        while table.state is blackjack21.GameState.PLAYERS_TURN and (hand := table.current_hand):
            if hand.total < 17:
                table.hit()
            else:
                table.stand()


def main() -> None:
    runs = [
        (milliseconds(ours), *(milliseconds(theirs, fresh_shoe=fresh) for fresh in (True, False)))
        for _ in range(3)
    ]
    rate, *others = (ROUNDS / median(times) * 1_000 for times in zip(*runs, strict=True))
    print(f"ours, a fresh shoe each round: {rate:,.0f} rounds/s")
    for how, other in zip(("a fresh shoe each round", "reshuffling at 75%"), others, strict=True):
        print(f"blackjack21, {how}: {other:,.0f} rounds/s; ours is {rate / other:.1f}x")

    for rounds in (ROUNDS, 10 * ROUNDS):
        tracemalloc.start()
        ours(rounds)
        print(
            f"peak memory over {rounds:,} rounds: {tracemalloc.get_traced_memory()[1] / 1e3:.0f} kB"
        )
        tracemalloc.stop()

    simulation = Simulation(Mode.CASINO, EDGE_ROUNDS, seed=1, chart=PUBLISHED_CHART)
    gain = estimates(simulation, sum(run(simulation, jobs=2), Counter()))["gain_per_round"]
    print(
        f"house edge of the published chart over {EDGE_ROUNDS:,} rounds: {-gain.mean:.3%} "
        f"(95%: {-gain.high:.3%} to {-gain.low:.3%}); published {CHART_HOUSE_EDGE:.3%}"
    )


if __name__ == "__main__":
    main()
