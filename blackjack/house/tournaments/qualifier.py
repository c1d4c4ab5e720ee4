"""The qualifier: a private table for each entrant."""

from blackjack.house.tables.modes.registry import register
from blackjack.house.tables.phases import Change
from blackjack.house.tables.players import ERASED_ID
from blackjack.house.tables.table import Stake, Table
from blackjack.house.tournaments import storage
from blackjack.house.tournaments.stage_table import StageDetails, StageMode
from blackjack.house.tournaments.standings import Standing
from blackjack.house.tournaments.tournament import tournament_id_of
from blackjack.house.tournaments.wallet import can_bet
from blackjack.house.transaction import Transaction
from blackjack.store.queries import stacks
from blackjack.values.stack import Stack


class QualifierMode(StageMode):
    """One entrant's table. It can close and open again: all that counts is the stack."""

    name = "qualifier"

    def stakes(self, tx: Transaction, table: Table) -> list[Stake]:
        stack = self._stack(tx, table)
        if stack and stack.finished_at is None:
            return super().stakes(tx, table)
        table.advance(Change.CLOSE)  # the time ran out
        return []

    def after_round(self, tx: Transaction, table: Table) -> None:
        tournament_id, stack = tournament_id_of(table.wallet.name), self._stack(tx, table)
        storage.redraw(tx, tournament_id)
        if stack is None:
            return
        is_done = stack.rounds >= storage.row_of(tx, stack.wallet).rounds or not can_bet(
            stack.chips
        )
        if is_done and stack.finished_at is None:
            stacks.change(tx.db, stack, finished_at=tx.now)
        if stack.finished_at is not None:
            table.advance(Change.CLOSE)
            end_if_all_have_finished(tx, stack.wallet)

    def details(self, tx: Transaction, table: Table) -> StageDetails:
        row, stack = storage.row_of(tx, table.wallet.name), self._stack(tx, table)
        own = [Standing(None, stack)] if stack else []
        return StageDetails(row.rounds, row.ending, own, storage.deadline_of(tx, row.id))

    def _stack(self, tx: Transaction, table: Table) -> Stack | None:
        """The stack of the table's entrant, even without a seat. None if their data is deleted."""
        players = [*table.seats, *(table.round.lineup if table.round else ())]
        known = next((player for player in players if player.member_id != ERASED_ID), None)
        return self.wallet(tx, table.wallet.name).stack_of(known.member) if known else None


QUALIFIER = register(QualifierMode())


def end_if_all_have_finished(tx: Transaction, wallet: str) -> None:
    if not stacks.any_unfinished(tx.db, wallet):
        storage.end_stage_now(tx, tournament_id_of(wallet))
