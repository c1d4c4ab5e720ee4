"""`/tournament`, Start and Cancel."""

from typing import NamedTuple

from blackjack.engine.chips import TENTHS
from blackjack.house import admin_log
from blackjack.house.admin_log import AdminAction
from blackjack.house.chips import exclusions
from blackjack.house.chips.refusals import AmountOutOfRange
from blackjack.house.live.message import LiveMessage
from blackjack.house.live.requests import Command, Opened, note_command
from blackjack.house.options import MAX_AMOUNT
from blackjack.house.tournaments import refusals, stages, storage
from blackjack.house.tournaments.actions import TournamentAction, pressed_tournament, require
from blackjack.house.tournaments.snapshot import TournamentSnapshot, take_snapshot
from blackjack.house.tournaments.tournament import TOURNAMENT, Ending, Tournament
from blackjack.house.transaction import Member, Transaction
from blackjack.store.queries import games

MIN_ROUNDS, DEFAULT_ROUNDS, MAX_ROUNDS = 3, 10, 30
DEFAULT_MINUTES, MAX_MINUTES = 5, 24 * 60


class Terms(NamedTuple):
    rounds: int = DEFAULT_ROUNDS
    minutes: int = DEFAULT_MINUTES
    prize: int = 0


def open_tournament(tx: Transaction, command: Command, terms: Terms, is_manager: bool) -> Opened:
    """Open a tournament, or bring back the one that the channel has."""
    opener = exclusions.require_allowed(tx, command.member)
    running_id = games.open_in_channel(tx.db, tx.guild_id, command.channel_id, TOURNAMENT)
    if running := storage.load_if_readable(tx, running_id):
        return Opened(_post(tx, running, command), other_came_first=terms != Terms())
    if terms.prize:
        if not is_manager:
            raise refusals.PrizeNeedsAManager
        if not TENTHS <= terms.prize <= MAX_AMOUNT:
            raise AmountOutOfRange(MAX_AMOUNT)
        admin_log.note(tx, command.member, AdminAction.PRIZE, amount=terms.prize)
    message, seconds = LiveMessage(command.channel_id, TOURNAMENT), terms.minutes * 60
    tournament = Tournament(message, tx.options, opener.id, terms.rounds, seconds, terms.prize)
    return Opened(_post(tx, tournament, command))


def start(tx: Transaction, member: Member, tournament_id: int) -> None:
    stages.start(tx, _own_tournament(tx, member, tournament_id, TournamentAction.START))


def cancel(tx: Transaction, member: Member, tournament_id: int, is_confirmed: bool) -> None:
    tournament = _own_tournament(tx, member, tournament_id, TournamentAction.CANCEL)
    if not is_confirmed:
        raise refusals.CancellingNeedsConfirming
    stages.end(tx, tournament, Ending.CANCELLED)


def _post(tx: Transaction, tournament: Tournament, command: Command) -> TournamentSnapshot:
    note_command(tournament.message, command)
    storage.save(tx, tournament, answering=True)
    return take_snapshot(tx, tournament)


def _own_tournament(
    tx: Transaction, member: Member, tournament_id: int, action: TournamentAction
) -> Tournament:
    """Load the tournament, for an action that only its opener or a moderator may take."""
    tournament = pressed_tournament(tx, tournament_id)
    if (
        exclusions.require_allowed(tx, member).id != tournament.opener_id
        and not member.is_moderator
    ):
        raise refusals.NotTheOpener
    require(tx, tournament, action)
    return tournament
