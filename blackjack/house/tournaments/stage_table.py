"""What the tables of the qualifier and of the final have in common."""

from enum import StrEnum
from typing import NamedTuple

from blackjack.engine.round import Result
from blackjack.engine.view import SeatView
from blackjack.house.live.message import LiveMessage
from blackjack.house.options import Options
from blackjack.house.refusal import Refusal
from blackjack.house.tables.actions import Action, SitOut
from blackjack.house.tables.modes.casino import CasinoMode
from blackjack.house.tables.players import Seat
from blackjack.house.tables.table import Table
from blackjack.house.tournaments import refusals, storage
from blackjack.house.tournaments.standings import Standing
from blackjack.house.tournaments.tournament import Tournament, tournament_id_of
from blackjack.house.tournaments.wallet import MIN_BET, TournamentChips
from blackjack.house.transaction import Member, Transaction
from blackjack.store.queries import stacks
from blackjack.values.play import Play
from blackjack.values.stack import Stack
from blackjack.values.totals import Totals


class StageEvent(StrEnum):
    """The kinds of event that only these tables have. The values are stored."""

    WITHDREW = "withdrew"
    STAGE_IS_OVER = "stage is over"
    DID_NOT_COME = "did not come"
    STEPPED_IN = "stepped in"


class StageDetails(NamedTuple):
    """What such a table's message shows of its tournament."""

    rounds: int
    ending: str | None  # an `Ending`
    standings: list[Standing]  # best first; at a table of the qualifier, only its player's
    ends_at: float | None = None  # of the qualifier, at the earliest
    has_reserves: bool = False  # who could still get a seat in the final


def seat_at(tx: Transaction, table: Table, stack: Stack) -> Seat:
    table.seats.append(Seat(stack.member_id or 0, stack.name, bet=MIN_BET))
    stacks.change(tx.db, stack, game_id=table.id, in_play=0)  # a void round leaves some
    return table.seats[-1]


class StageMode(CasinoMode):
    """A casino table whose seats, chips and score are its tournament's."""

    is_shared = False
    is_found_by_command = False
    uses_server_chips = False
    teaches = False  # the best move in a tournament can be another than the chart's

    def new_table(self, tx: Transaction, tournament: Tournament, entrants: list[Stack]) -> Table:
        """Seat these entrants at a table, which is not yet saved."""
        theirs = tournament.message
        message = LiveMessage(
            theirs.channel_id, self.name, locale=theirs.locale, may_attach=theirs.may_attach
        )
        table = Table(message, self, self.wallet(tx, entrants[0].wallet), tournament.options)
        for stack in entrants:
            seat_at(tx, table, stack)
        return table

    def wallet(self, tx: Transaction, name: str) -> TournamentChips:
        return TournamentChips(tx, name)

    def options(self, tx: Transaction, table: Table) -> Options:
        return table.options

    def lobby_actions(self, table: Table) -> list[Action]:
        return [action for action in super().lobby_actions(table) if action != SitOut()]

    def joining_actions(self, table: Table) -> list[Action]:
        return []

    def seated_actions(self) -> list[Action]:
        return []  # Withdraw takes the place of Leave

    def refusal_for_others(self) -> Refusal:
        return refusals.NotAFinalist()

    def refusal_when_closed(self) -> Refusal:
        return refusals.TournamentTableIsClosed()

    def record_result(
        self, tx: Transaction, member: Member, result: Result, seen: SeatView
    ) -> None:
        """Record nothing: these rounds count for no stats."""

    def record_grade(self, tx: Transaction, play: Play, totals: Totals) -> None:
        """Add to the stack's accuracy, which breaks ties."""
        decisions = (totals.decisions, totals.best_decisions)
        stacks.add_decisions(tx.db, play.wallet, play.account_id, *decisions)
        storage.redraw(tx, tournament_id_of(play.wallet))
