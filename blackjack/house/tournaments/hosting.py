"""`/tournament`, Start and Cancel."""

from typing import NamedTuple

from blackjack.engine.chips import TENTHS
from blackjack.house import admin_log
from blackjack.house.admin_log import Deed
from blackjack.house.chips import exclusions
from blackjack.house.chips.refusals import AmountOutOfRange
from blackjack.house.games import opening, persistence
from blackjack.house.games.game import Game, new_id
from blackjack.house.games.modes.registry import BOARD
from blackjack.house.games.opening import Opened, Request
from blackjack.house.games.refusals import GameOver
from blackjack.house.games.tournament import Ending, Stage, Tournament
from blackjack.house.options import MAX_AMOUNT
from blackjack.house.tournaments import flow, refusals
from blackjack.house.transaction import Member, Transaction
from blackjack.store.queries import games, stacks

MIN_ROUNDS, DEFAULT_ROUNDS, MAX_ROUNDS = 3, 10, 30
DEFAULT_MINUTES, MAX_MINUTES = 5, 24 * 60


class Terms(NamedTuple):
    rounds: int = DEFAULT_ROUNDS
    minutes: int = DEFAULT_MINUTES
    prize: int = 0


def open_tournament(tx: Transaction, request: Request, terms: Terms, is_manager: bool) -> Opened:
    """Open one, or bring back the one that the channel has."""
    exclusions.admit(tx, request.member)
    running_id = games.open_in_channel(tx.db, request.channel_id, BOARD.name)
    if running := persistence.load_if_readable(tx, running_id):
        return Opened(opening.post(tx, running, request), other_came_first=terms != Terms())
    if terms.prize:
        if not is_manager:
            raise refusals.PrizeNeedsAManager
        if not TENTHS <= terms.prize <= MAX_AMOUNT:
            raise AmountOutOfRange(MAX_AMOUNT)
        admin_log.note(tx, request.member, Deed.PRIZE, amount=terms.prize)
    tournament = Tournament(new_id(), terms.rounds, terms.minutes * 60, terms.prize)
    board = Game(tournament.id, request.channel_id, BOARD, BOARD.wallet(tx, None), tx.options)
    board.tournament, board.host_id = tournament, request.member.id
    return Opened(opening.post(tx, board, request))


def start(tx: Transaction, member: Member, tournament_id: int) -> None:
    board = _own_board(tx, member, tournament_id)
    tournament = board.its_tournament
    if tournament.stage is not Stage.SIGN_UP:
        return
    if len(stacks.still_in(tx.db, tournament.qualifier)) < flow.MIN_ENTRANTS:
        raise refusals.TooFewEntrants
    flow.start(tx, board)


def cancel(tx: Transaction, member: Member, tournament_id: int, is_confirmed: bool) -> None:
    board = _own_board(tx, member, tournament_id)
    if not is_confirmed:
        raise refusals.CancellingNeedsConfirming
    flow.end(tx, board, Ending.CANCELLED)


def running_board(tx: Transaction, tournament_id: int) -> Game:
    board = persistence.load(tx, tournament_id)
    if board is None or board.mode is not BOARD:
        raise GameOver
    tournament = board.its_tournament
    is_decided = tournament.stage is Stage.FINAL and not stacks.open_tables(tx.db, tournament.final)
    if is_decided or tournament.stage is Stage.OVER:
        raise refusals.TournamentIsOver
    return board


def _own_board(tx: Transaction, member: Member, tournament_id: int) -> Game:
    board = running_board(tx, tournament_id)
    exclusions.admit(tx, member)
    if member.id != board.host_id and not member.is_moderator:
        raise refusals.NotTheOpener
    return board
