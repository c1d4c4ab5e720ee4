"""`/tournament`, Start and Cancel."""

from blackjack.house import admin_log
from blackjack.house.admin_log import AdminAction
from blackjack.house.chips import bank, exclusions
from blackjack.house.live.message import LiveMessage
from blackjack.house.live.requests import Command, Opened, note_command
from blackjack.house.tournaments import refusals, schedule, stages, storage
from blackjack.house.tournaments.actions import TournamentAction, pressed_tournament, require
from blackjack.house.tournaments.snapshot import TournamentSnapshot, take_snapshot
from blackjack.house.tournaments.terms import Terms, check_terms
from blackjack.house.tournaments.tournament import TOURNAMENT, Ending, Tournament
from blackjack.house.transaction import Member, Transaction
from blackjack.store.queries import games, stacks


def open_tournament(tx: Transaction, command: Command, terms: Terms, is_manager: bool) -> Opened:
    """Open a tournament, or bring back the one that the channel has."""
    exclusions.require_unbanned(tx, command.member)
    running_id = games.open_in_channel(tx.db, tx.guild_id, command.channel_id, TOURNAMENT)
    if running := storage.load_if_readable(tx, running_id):
        return Opened(_post(tx, running, command), other_came_first=terms != Terms())
    opener_id, start = check_terms(tx, command, terms, is_manager)
    tournament = Tournament(
        LiveMessage(command.channel_id, TOURNAMENT),
        tx.options,
        opener_id,
        terms.rounds,
        terms.sign_up_seconds(start, tx.now),
        terms.prize,
        by_moderator=command.member.is_moderator,
        starts_at=start.timestamp() if start else None,
    )
    schedule.require_room(tx, command.channel_id, tx.now + tournament.sign_up_seconds)
    return Opened(_post(tx, tournament, command))


def start(tx: Transaction, member: Member, tournament_id: int) -> None:
    stages.start(tx, _own_tournament(tx, member, tournament_id, TournamentAction.START))


def cancel(tx: Transaction, member: Member, tournament_id: int, is_confirmed: bool) -> None:
    tournament = _own_tournament(tx, member, tournament_id, TournamentAction.CANCEL)
    if not member.is_moderator and stacks.any_dealt(tx.db, tournament.id):
        raise refusals.CancellingNeedsAModerator
    if not is_confirmed:
        raise refusals.CancellingNeedsConfirming
    tournament.canceller_id = bank.identity_of(tx, member).id
    admin_log.note(tx, member, AdminAction.CANCEL, channel=tournament.message.channel_id)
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
    if exclusions.require_unbanned(tx, member) != tournament.opener_id and not member.is_moderator:
        raise refusals.NotTheOpener
    require(tx, tournament, action)
    return tournament
