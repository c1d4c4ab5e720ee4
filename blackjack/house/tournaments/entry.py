"""Enter, Withdraw and Play."""

from collections.abc import Callable

from blackjack.house.chips import bank, exclusions
from blackjack.house.live.requests import Command, Opened
from blackjack.house.tables import join_and_leave, opening, voiding
from blackjack.house.tables import storage as tables
from blackjack.house.tables.phases import Phase
from blackjack.house.tables.table import Table
from blackjack.house.tournaments import finalists, refusals, storage
from blackjack.house.tournaments.actions import TournamentAction, pressed_tournament, require
from blackjack.house.tournaments.final import FINAL
from blackjack.house.tournaments.qualifier import QUALIFIER, end_if_all_have_finished
from blackjack.house.tournaments.stage_table import StageEvent
from blackjack.house.tournaments.standings import of_qualifier
from blackjack.house.tournaments.tournament import TOURNAMENT, Stage, Tournament
from blackjack.house.tournaments.wallet import STARTING_STACK, can_bet
from blackjack.house.transaction import Member, Transaction
from blackjack.store.queries import games, stacks
from blackjack.values.stack import Stack


def enter(tx: Transaction, member: Member, tournament_id: int) -> float:
    """Enter the member, unless they are in already. Return when the tournament starts."""
    tournament = pressed_tournament(tx, tournament_id)
    account = exclusions.require_allowed(tx, member, to_chips=True)
    if not (tournament.stage is Stage.SIGN_UP and _stack_of(tx, tournament, member.id)):
        require(tx, tournament, TournamentAction.ENTER)
        fresh = {"tournament_id": tournament.id, "chips": STARTING_STACK, "entered_at": tx.now}
        stacks.add(tx.db, tournament.qualifier, account.id, **fresh)
        storage.redraw(tx, tournament.id)
    return tournament.starts_at or tournament.message.clock.deadline_to_show(tx.now)


def withdraw(tx: Transaction, member: Member, tournament_id: int, is_confirmed: bool) -> None:
    tournament = pressed_tournament(tx, tournament_id)
    require(tx, tournament, TournamentAction.WITHDRAW)
    stack = _stack_of(tx, tournament, member.id)
    if stack is None:
        raise refusals.NotAnEntrant
    if tournament.stage is not Stage.SIGN_UP and not is_confirmed:
        raise refusals.WithdrawingNeedsConfirming
    _take_out(tx, tournament, stack, join_and_leave.leave)  # nobody is to wait for their turn


def withdraw_everywhere(tx: Transaction, member_id: int) -> None:
    """Take the member out of each of the server's tournaments."""
    for tournament_id in games.unclosed_in_guild(tx.db, tx.guild_id, [TOURNAMENT]):
        tournament = storage.load_if_readable(tx, tournament_id)
        if tournament and (stack := _stack_of(tx, tournament, member_id)):
            _take_out(tx, tournament, stack, join_and_leave.leave_after_the_hand)


def play(tx: Transaction, command: Command, tournament_id: int) -> Opened:
    """Give an entrant their table, or bring it back."""
    tournament, member_id = pressed_tournament(tx, tournament_id), command.member.id
    require(tx, tournament, TournamentAction.PLAY)
    find_table = _final_table if tournament.stage is Stage.FINAL else _qualifier_table
    return Opened(opening.post(tx, find_table(tx, tournament, member_id), command))


def stand_by(tx: Transaction, member: Member, tournament_id: int) -> None:
    """Note that a reserve is there to play."""
    if stack := _as_a_reserve(tx, pressed_tournament(tx, tournament_id), member.id):
        stacks.change(tx.db, stack, stands_by=True)


def entrant_ids(tx: Transaction, tournament: Tournament) -> list[int]:
    entrants = sorted(stacks.still_in(tx.db, tournament.qualifier), key=lambda s: s.entered_at)
    return [stack.member_id for stack in entrants if stack.member_id]


def _as_a_reserve(tx: Transaction, tournament: Tournament, member_id: int) -> Stack | None:
    reserves = finalists.reserves(tx, tournament.final)
    return next((stack for stack in reserves if stack.member_id == member_id), None)


def _qualifier_table(tx: Transaction, tournament: Tournament, member_id: int) -> Table:
    stack = _stack_of(tx, tournament, member_id)
    if stack is None:
        raise refusals.NotAnEntrant
    table = tables.load_if_readable(tx, stack.game_id)
    if stack.game_id and not (table and table.seats):  # it is gone, or has been set aside
        voiding.void_game(tx, stack.game_id)  # so that no hand comes back beside a new table
        table = None
    if table is None or table.phase is Phase.CLOSED:
        if stack.finished_at is not None:
            place, entrants = _place(tx, tournament, member_id)
            raise refusals.QualifierIsPlayed(place, entrants) if place else refusals.PlayedTooLittle
        table = QUALIFIER.new_table(tx, tournament, [stack])
        table.message.is_private = True
    return table


def _final_table(tx: Transaction, tournament: Tournament, member_id: int) -> Table:
    """The final, to be posted anew: for a finalist, or for anyone if it has no message."""
    final = tables.load_if_readable(tx, stacks.open_tables(tx.db, tournament.final)[0])
    if final is None:
        raise refusals.TournamentIsOver
    if seat := final.seat_of(member_id):
        can_play = can_bet(final.wallet.balance(seat.member)) or final.has_live_hand(member_id)
        seat.pressed_at, seat.missed_turns, seat.sitting_out = tx.now, 0, not can_play
    elif final.message.reachable and final.message.id:
        if final.phase is Phase.LOBBY and _as_a_reserve(tx, tournament, member_id):
            raise refusals.MayStandBy
        there = (tx.guild_id, final.message.channel_id, final.message.id)
        raise refusals.FinalIsOverThere(there, *_place(tx, tournament, member_id))
    return final


def _place(tx: Transaction, tournament: Tournament, member_id: int) -> tuple[int, int]:
    """The member's place in the qualifier, or 0, and out of how many."""
    ranked = of_qualifier(stacks.still_in(tx.db, tournament.qualifier), tournament.rounds)
    places = {stack.member_id: place for place, stack in ranked}
    return places.get(member_id) or 0, len(ranked)


def _stack_of(tx: Transaction, tournament: Tournament, member_id: int) -> Stack | None:
    """The member's stack in their latest stage, unless they are out. A reserve is not."""
    if account := bank.find_account(tx, member_id):
        for wallet in (tournament.final, tournament.qualifier):
            if stack := stacks.get(tx.db, wallet, account.id):
                return None if stack.is_out else stack
    return None


def _take_out(
    tx: Transaction,
    tournament: Tournament,
    stack: Stack,
    leave: Callable[[Transaction, Table, int], None],
) -> None:
    if tournament.ending:
        return
    storage.redraw(tx, tournament.id)
    if tournament.stage is Stage.SIGN_UP:
        stacks.remove(tx.db, stack)
        return
    stacks.change(tx.db, stack, is_out=True, finished_at=stack.finished_at or tx.now)
    table = tables.load_if_readable(tx, stack.game_id)
    if table and table.phase is not Phase.CLOSED:
        table.announce(tx, StageEvent.WITHDREW, Member(stack.member_id or 0, stack.name))
        leave(tx, table, stack.member_id or 0)
        if table.mode is FINAL and not table.phase.in_play:
            FINAL.close_if_decided(tx, table)
        tables.save(tx, table)
    if tournament.stage in (Stage.QUALIFIER, Stage.LAST_HANDS):
        end_if_all_have_finished(tx, stack.wallet)
