"""The final: one public table."""

from blackjack.house.live.clock import Allowance
from blackjack.house.tables.modes.registry import register
from blackjack.house.tables.phases import Change, Phase
from blackjack.house.tables.table import Stake, Table
from blackjack.house.tables.timeouts import COUNTDOWN_SECONDS, allowance_for_bets
from blackjack.house.tournaments import storage
from blackjack.house.tournaments.stage_table import StageDetails, StageMode
from blackjack.house.tournaments.standings import standings, winners
from blackjack.house.tournaments.tournament import tournament_id_of
from blackjack.house.tournaments.wallet import MIN_BET, can_bet
from blackjack.house.transaction import Transaction
from blackjack.store.queries import stacks

GATHERING_SECONDS = 60  # before the first deal
NO_SHOW_ROUNDS = 3  # after which a final that no finalist has come to is called off


class FinalMode(StageMode):
    """The finalists' table. Everyone who has the chips is dealt in, present or not."""

    name = "final"
    frees_idle_seats = False

    def stakes(self, tx: Transaction, table: Table) -> list[Stake]:
        first = table.round_number % len(table.seats)
        playing = []
        for seat in table.seats[first:] + table.seats[:first]:
            chips = table.wallet.balance(seat.member)
            has_bet = seat.ready and can_bet(chips, seat.bet)
            if not (has_bet or seat.pressed_at):  # they have not come at all
                seat.sitting_out = True
            if can_bet(chips):
                playing.append(Stake(seat, seat.bet if has_bet else MIN_BET, seat.sitting_out))
            seat.ready = False
        return playing

    def after_round(self, tx: Transaction, table: Table) -> None:
        if table.round_number >= NO_SHOW_ROUNDS and not any(
            each.pressed_at for each in table.seats
        ):
            for stack in stacks.still_in(tx.db, table.wallet.name):
                stacks.change(tx.db, stack, is_out=True)
        for seat in table.seats:
            chips = table.wallet.balance(seat.member)
            seat.sitting_out |= not can_bet(chips)
            seat.ready &= can_bet(chips, seat.bet)
        storage.redraw(tx, tournament_id_of(table.wallet.name))
        self.close_if_decided(tx, table)

    def close_if_decided(self, tx: Transaction, table: Table) -> None:
        tournament_id, finalists = (
            tournament_id_of(table.wallet.name),
            standings(tx, table.wallet.name),
        )
        if not finalists or winners(finalists, storage.rounds_of(tx, tournament_id)):
            table.advance(Change.CLOSE)
            storage.end_stage_now(tx, tournament_id)

    def allowance(self, table: Table) -> Allowance | None:
        """A countdown between rounds, even if nobody has bet."""
        if table.phase.in_play:
            return None
        is_first = table.phase is Phase.LOBBY
        return allowance_for_bets(table, GATHERING_SECONDS if is_first else COUNTDOWN_SECONDS)

    def details(self, tx: Transaction, table: Table) -> StageDetails:
        rounds = storage.rounds_of(tx, tournament_id_of(table.wallet.name))
        finalists, is_over = standings(tx, table.wallet.name), table.phase is Phase.CLOSED
        return StageDetails(rounds, finalists, winners(finalists, rounds) if is_over else [])


FINAL = register(FinalMode())
