"""A game as its message shows it. Nothing hidden is in here, so nothing hidden can be drawn."""

from dataclasses import dataclass

from blackjack.engine.round import Mode, Move, Result
from blackjack.engine.rules import Rules
from blackjack.engine.shuffle import commitment
from blackjack.engine.view import View
from blackjack.house.games.game import Entrant, Game, Phase, Seat
from blackjack.house.games.play import affordable_moves
from blackjack.house.options import Options
from blackjack.house.transaction import Transaction


@dataclass(frozen=True)
class RoundSnapshot:
    id: int
    lineup: list[Entrant]
    view: View
    rules: Rules | None
    simulated: bool
    decision: int
    moves: frozenset[Move]  # open to at least one of the seats on turn
    timed_out: frozenset[int]  # places for which a move was played
    commitment: str
    phrases: list[str]
    results: list[Result]  # empty until the round is over
    seed: str | None  # None until the round is over


@dataclass(frozen=True)
class Snapshot:
    game_id: int
    guild_id: int
    channel_id: int
    message_id: int | None
    version: int
    mode: Mode
    phase: Phase
    options: Options
    seats: list[Seat]
    host_id: int
    locked: bool
    closing: bool
    notice: str
    deadline: float
    round_number: int
    round: RoundSnapshot | None
    next_commitment: str
    neighbour_id: int | None
    with_picture: bool
    spent_reminder_id: int | None


def take_snapshot(tx: Transaction, game: Game) -> Snapshot:
    return Snapshot(
        game_id=game.id,
        guild_id=tx.guild_id,
        channel_id=game.channel_id,
        message_id=game.message_id,
        version=game.version,
        mode=game.mode,
        phase=game.phase,
        options=game.options,
        seats=game.seats,
        host_id=game.host_id,
        locked=game.locked,
        closing=game.closing,
        notice=game.notice,
        deadline=game.deadline,
        round_number=game.round_number,
        round=_round(tx, game),
        next_commitment=commitment(bytes.fromhex(game.next_seed)),
        neighbour_id=game.neighbour_id if game.round_number <= 1 else None,
        with_picture=game.may_attach and game.options.pictures,
        spent_reminder_id=None if game.reminded and game.in_play else game.reminder_id,
    )


def _round(tx: Transaction, game: Game) -> RoundSnapshot | None:
    if game.round is None or game.record is None or game.round_id is None:
        return None
    waiting = game.round.waiting
    return RoundSnapshot(
        id=game.round_id,
        lineup=game.lineup,
        view=game.round.view(),
        rules=game.record.rules,
        simulated=game.simulated,
        decision=game.record.decision,
        moves=frozenset(move for place in waiting for move in affordable_moves(tx, game, place)),
        timed_out=frozenset(step.seat for step in game.record.steps if step.idle),
        commitment=commitment(game.record.seed),
        phrases=[phrase.hex() for phrase in game.record.phrases],
        results=[] if waiting else game.round.results(),
        seed=None if waiting else game.record.seed.hex(),
    )
