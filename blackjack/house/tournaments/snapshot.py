"""A tournament as its message shows it."""

from blackjack.house.live.snapshot import Snapshot, snapshot_fields
from blackjack.house.tables.players import ERASED_ID, Player
from blackjack.house.tournaments import storage
from blackjack.house.tournaments.actions import TournamentAction, why_not
from blackjack.house.tournaments.outcome import gives_a_trophy
from blackjack.house.tournaments.standings import Standing, leaders, of_final, of_qualifier
from blackjack.house.tournaments.tournament import SECONDS_BETWEEN_EDITS, Ending, Stage, Tournament
from blackjack.house.transaction import Transaction
from blackjack.store.queries import accounts, series, stacks
from blackjack.values.stack import Stack


class TournamentSnapshot(Snapshot, frozen=True, kw_only=True):
    rounds: int
    prize: int
    stage: Stage
    ending: Ending | None
    starts_at: float | None  # if the hour is fixed
    is_weekly: bool
    canceller: Player | None
    standings: list[Standing]  # best first
    winners: list[Stack]
    has_trophy: bool  # for its winners
    actions: list[TournamentAction]


def take_snapshot(tx: Transaction, tournament: Tournament) -> TournamentSnapshot:
    wallet, stage, is_won = (
        tournament.current_wallet,
        tournament.stage,
        tournament.ending is Ending.WON,
    )
    entrants = stacks.still_in(tx.db, wallet)
    is_final = wallet == tournament.final
    ranked = of_final(entrants) if is_final else of_qualifier(entrants, tournament.rounds)
    return TournamentSnapshot(
        **snapshot_fields(tx, tournament.message, tournament.options),
        seconds_between_edits=SECONDS_BETWEEN_EDITS,
        rounds=tournament.rounds,
        prize=tournament.prize,
        stage=stage,
        ending=tournament.ending,
        standings=ranked,
        starts_at=tournament.starts_at,
        is_weekly=series.get(tx.db, tx.guild_id, tournament.series_id) is not None,
        canceller=_canceller(tx, tournament),
        winners=leaders(ranked) if is_won else [],
        has_trophy=is_won and gives_a_trophy(tx, storage.row_of(tx, wallet)),
        actions=[each for each in TournamentAction if not why_not(each, stage, len(ranked))],
    )


def _canceller(tx: Transaction, tournament: Tournament) -> Player | None:
    if tournament.canceller_id is None:
        return None
    (account,) = accounts.by_ids(tx.db, [tournament.canceller_id])
    return Player(account.user_id or ERASED_ID, account.name)
