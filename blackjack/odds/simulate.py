"""Play many rounds of the real engine, and say how sure the averages are."""

import hashlib
import math
import multiprocessing
import signal
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from blackjack.engine.cards import Card
from blackjack.engine.casino import Casino
from blackjack.engine.chips import TENTHS
from blackjack.engine.deck import LazyDeck
from blackjack.engine.round import Mode, Move
from blackjack.engine.rules import Rules
from blackjack.engine.shuffle import shuffled
from blackjack.engine.solo import Solo
from blackjack.engine.table import FIXED_STRATEGY_STAYS_AT, Blackjack, Player
from blackjack.odds.chart import Chart

_BATCH = 5_000
_Z_95 = 1.959964

# How often each way of ending came up: (wins, draws, losses, tenths won) over a round's seats.
# Whole numbers add up the same in any order, so the number of jobs cannot change a result.
Tally = Counter[tuple[int, int, int, int]]


@dataclass(frozen=True)
class Simulation:
    mode: Mode
    rounds: int
    seed: int
    players: int = 1
    stay_at: int = FIXED_STRATEGY_STAYS_AT
    rules: Rules = field(default_factory=Rules)
    chart: Chart | None = None  # in the casino, plays instead of `stay_at`


class Estimate(NamedTuple):
    mean: float
    low: float  # of the 95% confidence interval
    high: float


def run(simulation: Simulation, jobs: int = 1) -> Iterator[Tally]:
    """The tally of each batch of rounds, as it finishes."""
    play, starts = partial(_play_batch, simulation), range(0, simulation.rounds, _BATCH)
    if jobs == 1:
        yield from map(play, starts)
        return
    spawn = multiprocessing.get_context("spawn")
    with spawn.Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap_unordered(play, starts)


def estimates(simulation: Simulation, tally: Tally) -> dict[str, Estimate]:
    """Each figure's mean and interval.

    Seats in one round are not independent, so each round is one sample.
    """
    samples: dict[str, Counter[float]] = {}
    for (wins, draws, losses, tenths), rounds in sorted(tally.items()):
        seats = wins + draws + losses
        measures: dict[str, float]
        if simulation.mode is Mode.TABLE:
            measures = {"single_winner": wins, "tie": draws > 0, "no_winner": losses == seats}
        else:
            gain = tenths / TENTHS if simulation.mode is Mode.CASINO else wins - losses
            counts = {"win": wins, "push": draws, "loss": losses, "gain_per_round": gain}
            measures = {name: count / seats for name, count in counts.items()}
        for name, value in measures.items():
            samples.setdefault(name, Counter())[value] += rounds
    return {name: _estimate(values) for name, values in samples.items()}


def _estimate(values: Counter[float]) -> Estimate:
    size = values.total()
    mean = sum(value * count for value, count in values.items()) / size
    squares = sum((value - mean) ** 2 * count for value, count in values.items())
    if values.keys() <= {0, 1}:
        # Wilson's interval, which stays honest for rare events and short runs.
        pull = _Z_95**2 / size
        centre = (mean + pull / 2) / (1 + pull)
        margin = _Z_95 * math.sqrt((mean * (1 - mean) + pull / 4) / size) / (1 + pull)
        return Estimate(mean, max(centre - margin, 0), min(centre + margin, 1))
    margin = _Z_95 * math.sqrt(squares / max(size - 1, 1) / size)
    return Estimate(mean, mean - margin, mean + margin)


def _play_batch(simulation: Simulation, start: int) -> Tally:
    play = {Mode.SOLO: _play_solo, Mode.TABLE: _play_table, Mode.CASINO: _play_casino}
    play_round = play[simulation.mode]
    decks = simulation.rules.decks if simulation.mode is Mode.CASINO else 1
    prefix = hashlib.sha256(str(simulation.seed).encode()).digest()[:24]
    seen = Counter(
        tuple(play_round(simulation, shuffled(prefix + number.to_bytes(8), decks)).results())
        for number in range(start, min(start + _BATCH, simulation.rounds))
    )
    tally: Tally = Counter()
    for results, rounds in seen.items():
        signs = [result.sign for result in results]
        tenths = sum(result.returned - result.staked for result in results)
        tally[signs.count(1), signs.count(0), signs.count(-1), tenths] += rounds
    return tally


def _play_solo(simulation: Simulation, cards: Iterator[Card]) -> Solo:
    game = Solo(cards)
    while game.waiting:
        game.play(0, Move.HIT if game.player.total < simulation.stay_at else Move.STAY)
    return game


def _play_table(simulation: Simulation, cards: Iterator[Card]) -> Blackjack:
    game = Blackjack([Player("") for _ in range(simulation.players)], deck=LazyDeck(cards))
    while waiting := game.waiting:
        total = game.players[waiting[0]].value()
        game.play(waiting[0], Move.HIT if total < simulation.stay_at else Move.STAY)
    return game


def _play_casino(simulation: Simulation, cards: Iterator[Card]) -> Casino:
    game = Casino(cards, simulation.rules, (TENTHS,) * simulation.players)
    while waiting := game.waiting:
        seat = waiting[0]
        if simulation.chart:
            game.play(seat, simulation.chart.choose(game, seat))
        elif game.insuring or game.hand_in_play.total >= simulation.stay_at:
            game.play(seat, game.idle_move(seat))
        else:
            game.play(seat, Move.HIT)
    return game
