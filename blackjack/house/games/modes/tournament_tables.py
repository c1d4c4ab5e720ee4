"""The casino tables of a tournament: each entrant's own in the qualifier, and the final."""

from blackjack.house.chips.wallet import TournamentChips
from blackjack.house.games import tournament as tournaments
from blackjack.house.games.actions import Action, SitOut
from blackjack.house.games.clock import Awaited, Wait
from blackjack.house.games.deadlines import ALL_READY_SECONDS, COUNTDOWN_SECONDS, Allowance
from blackjack.house.games.game import ERASED_ID, Game, Seat
from blackjack.house.games.modes.base import Stake
from blackjack.house.games.modes.casino import CasinoMode
from blackjack.house.games.phases import Change, Phase
from blackjack.house.games.tournament import MIN_BET, Contest, Tournament
from blackjack.house.options import Options
from blackjack.house.transaction import Transaction
from blackjack.store.queries import stacks
from blackjack.values.stack import Stack

GATHERING_SECONDS = 60  # before the final's first deal
NO_SHOW_ROUNDS = 3  # after which a final that no finalist has come to is called off


class _TournamentTable(CasinoMode):
    is_shared = False
    joins_by_command = False
    uses_server_chips = False
    stands_alone = False

    def wallet(self, tx: Transaction, tournament: Tournament | None) -> TournamentChips:
        if tournament is None:
            raise LookupError(f"a {self.name} needs its tournament")
        return TournamentChips(tx, getattr(tournament, self.name))

    def options(self, tx: Transaction, game: Game) -> Options:
        return game.options

    def lobby_actions(self, game: Game) -> list[Action]:
        return [action for action in super().lobby_actions(game) if action != SitOut()]

    def _stack(self, tx: Transaction, game: Game, seat: Seat) -> Stack:
        return self.wallet(tx, game.tournament).stack_of(seat.member)


class QualifierMode(_TournamentTable):
    """One entrant's private table. It can close and open again: all that counts is the stack."""

    name = "qualifier"

    def stakes(self, tx: Transaction, game: Game) -> list[Stake]:
        (seat,) = game.seats
        if self._stack(tx, game, seat).finished_at is None:
            return super().stakes(tx, game)
        game.advance(Change.CLOSE)  # the time ran out
        return []

    def after_round(self, tx: Transaction, game: Game) -> None:
        tournament = game.its_tournament
        tournaments.redraw_board(tx, tournament.id)
        stack = self._players_stack(tx, game)
        if stack is None:
            return
        if stack.finished_at is None and (
            stack.rounds >= tournament.rounds or stack.chips < MIN_BET
        ):
            stacks.change(tx.db, stack, finished_at=tx.now)
            if not stacks.any_unfinished(tx.db, stack.wallet):
                tournaments.ring_board(tx, tournament)
        if stack.finished_at is not None:
            game.advance(Change.CLOSE)

    def contest(self, tx: Transaction, game: Game) -> Contest:
        stack = self._players_stack(tx, game)
        return Contest(game.its_tournament, [stack] if stack else [], [])

    def _players_stack(self, tx: Transaction, game: Game) -> Stack | None:
        """They may have lost the seat with the last round, or deleted their data."""
        players = [*game.seats, *(game.round.lineup if game.round else ())]
        known = next((player for player in players if player.member_id != ERASED_ID), None)
        return self.wallet(tx, game.tournament).stack_of(known.member) if known else None


class FinalMode(_TournamentTable):
    """The finalists, in public. Everyone who has the chips is dealt in, present or not."""

    name = "final"
    frees_idle_seats = False

    def seat_actions(self, game: Game) -> list[Action]:
        return [self.join(game)] if game.phase is Phase.LOBBY else []

    def stakes(self, tx: Transaction, game: Game) -> list[Stake]:
        first = game.round_number % len(game.seats)
        playing = []
        for seat in game.seats[first:] + game.seats[:first]:
            chips = game.wallet.balance(seat.member)
            has_bet = seat.ready and seat.bet <= chips
            if not (has_bet or seat.pressed_at):  # they have not come at all
                seat.sitting_out = True
            if chips >= MIN_BET:
                playing.append(Stake(seat, seat.bet if has_bet else MIN_BET, seat.sitting_out))
            seat.ready = False
        return playing

    def after_round(self, tx: Transaction, game: Game) -> None:
        if game.round_number >= NO_SHOW_ROUNDS and not any(seat.pressed_at for seat in game.seats):
            for stack in stacks.still_in(tx.db, game.wallet.name):
                stacks.change(tx.db, stack, is_out=True)
        for seat in game.seats:
            chips = game.wallet.balance(seat.member)
            seat.sitting_out |= chips < MIN_BET
            seat.ready &= seat.bet <= chips
        tournaments.redraw_board(tx, game.its_tournament.id)
        self.close_if_decided(tx, game)

    def close_if_decided(self, tx: Transaction, game: Game) -> None:
        tournament = game.its_tournament
        finalists = tournaments.standings(tx, tournament.final)
        if not finalists or tournaments.winners(tournament, finalists):
            game.advance(Change.CLOSE)
            tournaments.ring_board(tx, tournament)

    def allowance(self, game: Game) -> Allowance | None:
        if game.phase.in_play:
            return None
        deal = Wait(Awaited.DEAL, game.round_number)
        if game.clock.wait == deal or game.all_have_decided:
            return Allowance(deal, ALL_READY_SECONDS)
        seconds = GATHERING_SECONDS if game.phase is Phase.LOBBY else COUNTDOWN_SECONDS
        return Allowance(Wait(Awaited.BETS, game.round_number), seconds)

    def contest(self, tx: Transaction, game: Game) -> Contest:
        tournament = game.its_tournament
        finalists = tournaments.standings(tx, tournament.final)
        is_over = game.phase is Phase.CLOSED
        return Contest(
            tournament, finalists, tournaments.winners(tournament, finalists) if is_over else []
        )
