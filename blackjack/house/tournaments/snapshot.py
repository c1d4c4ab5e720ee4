"""A tournament as its message shows it."""

from blackjack.house.live.snapshot import Snapshot, snapshot_fields
from blackjack.house.tournaments.actions import TournamentAction, why_not
from blackjack.house.tournaments.standings import leaders, standings
from blackjack.house.tournaments.tournament import SECONDS_BETWEEN_EDITS, Ending, Stage, Tournament
from blackjack.house.transaction import Transaction
from blackjack.values.stack import Stack


class TournamentSnapshot(Snapshot, frozen=True, kw_only=True):
    rounds: int
    prize: int
    stage: Stage
    ending: Ending | None
    standings: list[Stack]  # best first
    winners: list[Stack]
    actions: list[TournamentAction]


def take_snapshot(tx: Transaction, tournament: Tournament) -> TournamentSnapshot:
    wallet, stage = tournament.current_wallet, tournament.stage
    ranked = standings(tx, wallet, tournament.rounds if wallet == tournament.qualifier else 0)
    return TournamentSnapshot(
        **snapshot_fields(tx, tournament.message, tournament.options),
        seconds_between_edits=SECONDS_BETWEEN_EDITS,
        rounds=tournament.rounds,
        prize=tournament.prize,
        stage=stage,
        ending=tournament.ending,
        standings=ranked,
        winners=leaders(ranked) if tournament.ending is Ending.WON else [],
        actions=[each for each in TournamentAction if not why_not(each, stage, len(ranked))],
    )
