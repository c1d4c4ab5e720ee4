"""A tournament's buttons. One rule both lights each and validates its press."""

from enum import StrEnum

from blackjack.house.live.refusals import GameOver
from blackjack.house.refusal import Refusal
from blackjack.house.tournaments import refusals, storage
from blackjack.house.tournaments.tournament import MAX_ENTRANTS, MIN_ENTRANTS, Stage, Tournament
from blackjack.house.transaction import Transaction
from blackjack.store.queries import stacks


class TournamentAction(StrEnum):
    """The values name the buttons in their ids."""

    ENTER = "enter"
    PLAY = "play"
    WITHDRAW = "withdraw"
    START = "begin"
    CANCEL = "call-off"


def why_not(action: TournamentAction, stage: Stage, entrants: int) -> Refusal | None:
    """The reason that nobody can take the action now, if there is one."""
    is_sign_up = stage is Stage.SIGN_UP
    match action:
        case _ if stage is Stage.OVER:
            return refusals.TournamentIsOver()
        case TournamentAction.ENTER if not is_sign_up:
            return refusals.SignUpIsOver()
        case TournamentAction.ENTER if entrants >= MAX_ENTRANTS:
            return refusals.TournamentIsFull(MAX_ENTRANTS)
        case TournamentAction.PLAY if is_sign_up:
            return refusals.NotStartedYet()
        case TournamentAction.WITHDRAW if not entrants:
            return refusals.NotAnEntrant()
        case TournamentAction.START if not is_sign_up:
            return refusals.AlreadyStarted()
        case TournamentAction.START if entrants < MIN_ENTRANTS:
            return refusals.TooFewEntrants()
    return None


def pressed_tournament(tx: Transaction, tournament_id: int) -> Tournament:
    """Load the tournament whose button was pressed, unless its final has been decided."""
    tournament = storage.load(tx, tournament_id)
    if tournament is None:
        raise GameOver
    if tournament.stage is Stage.FINAL and not stacks.open_tables(tx.db, tournament.final):
        raise refusals.TournamentIsOver
    return tournament


def require(tx: Transaction, tournament: Tournament, action: TournamentAction) -> None:
    entrants = stacks.count_still_in(tx.db, tournament.current_wallet)
    if refusal := why_not(action, tournament.stage, entrants):
        raise refusal
