"""The final: one public table."""

from blackjack.house.live.clock import Allowance, watched
from blackjack.house.tables.events import players_named
from blackjack.house.tables.modes.registry import register
from blackjack.house.tables.phases import Change, Phase
from blackjack.house.tables.table import Stake, Table
from blackjack.house.tables.timeouts import COUNTDOWN_SECONDS, Awaited, allowance_for_bets
from blackjack.house.tournaments import finalists, outcome, storage
from blackjack.house.tournaments.stage_table import StageDetails, StageEvent, StageMode
from blackjack.house.tournaments.standings import of_final
from blackjack.house.tournaments.tournament import tournament_id_of
from blackjack.house.tournaments.wallet import MIN_BET, can_bet
from blackjack.house.transaction import Transaction
from blackjack.store.queries import stacks

GATHERING_SECONDS = 60  # before the first deal


class FinalMode(StageMode):
    """The finalists' table. Everyone who has the chips is dealt in, present or not."""

    name = "final"
    frees_idle_seats = False

    def stakes(self, tx: Transaction, table: Table) -> list[Stake]:
        if table.phase is Phase.LOBBY and finalists.seat_reserves(tx, table):
            table.message.clock.allowance = None  # they get the time to bet too
            storage.redraw(tx, tournament_id_of(table.wallet.name))
            return []
        first = table.round_number % len(table.seats)
        playing = []
        for seat in table.seats[first:] + table.seats[:first]:
            chips = table.wallet.balance(seat.member)
            has_bet = seat.ready and can_bet(chips, seat.bet)
            if not (has_bet or seat.pressed_at):  # they have not come at all
                seat.sitting_out = True
            if can_bet(chips):
                playing.append(Stake(seat, seat.bet if has_bet else MIN_BET, seat.sitting_out))
            seat.ready, seat.sat_out = False, int(can_bet(chips) and not has_bet)
        return playing

    def after_round(self, tx: Transaction, table: Table) -> None:
        for seat in table.seats:
            stack = self.wallet(tx, table.wallet.name).stack_of(seat.member)
            if seat.sat_out:  # the bot made this round's bet
                stacks.change(tx.db, stack, absences=stack.absences + 1)
            seat.sitting_out |= not can_bet(stack.chips)
            if seat.ready and not can_bet(stack.chips, seat.bet):
                seat.ready, seat.bet = False, MIN_BET
        storage.redraw(tx, tournament_id_of(table.wallet.name))
        self.close_if_decided(tx, table)

    def close_if_decided(self, tx: Transaction, table: Table) -> None:
        if outcome.decide(tx, table.wallet.name):
            table.advance(Change.CLOSE)
            storage.end_stage_now(tx, tournament_id_of(table.wallet.name))

    def allowance(self, table: Table) -> Allowance | None:
        """A countdown between rounds, even if nobody has bet."""
        if table.phase.in_play:
            return None
        is_first = table.phase is Phase.LOBBY
        usual = allowance_for_bets(table, GATHERING_SECONDS if is_first else COUNTDOWN_SECONDS)
        if usual.wait.awaited != Awaited.BETS:
            return usual
        return watched(usual.wait, usual.seconds, summons=is_first)

    def summoned(self, tx: Transaction, table: Table) -> list[int]:
        """The reserves who have just been seated, or else the finalists."""
        seated = [event for event in table.events if event.what == StageEvent.STEPPED_IN]
        return [each.member_id for each in players_named(tx, seated).values() or table.seats]

    def details(self, tx: Transaction, table: Table) -> StageDetails:
        final = table.wallet.name
        row, standings = storage.row_of(tx, final), of_final(stacks.still_in(tx.db, final))
        has_reserves = table.phase is Phase.LOBBY and bool(finalists.reserves(tx, final))
        return StageDetails(row.rounds, row.ending, standings, has_reserves=has_reserves)


FINAL = register(FinalMode())
