"""Enter, Withdraw and Play."""

from blackjack.house.chips import bank, exclusions
from blackjack.house.chips.wallet import STARTING_STACK
from blackjack.house.games import opening, persistence, seating, voiding
from blackjack.house.games import tournament as tournaments
from blackjack.house.games.announcing import announce
from blackjack.house.games.events import Happening
from blackjack.house.games.game import Game
from blackjack.house.games.modes.registry import BOARD, FINAL, QUALIFIER
from blackjack.house.games.opening import Opened, Request
from blackjack.house.games.phases import Phase
from blackjack.house.games.tournament import MIN_BET, Stage
from blackjack.house.tournaments import flow, refusals
from blackjack.house.tournaments.hosting import running_board
from blackjack.house.transaction import Member, Transaction
from blackjack.store.queries import games, stacks
from blackjack.values.account import Account
from blackjack.values.stack import Stack

MAX_ENTRANTS = 200


def enter(tx: Transaction, member: Member, tournament_id: int) -> float:
    """Entering twice is entering once. Returns when the tournament starts."""
    board = running_board(tx, tournament_id)
    tournament, account = board.its_tournament, exclusions.admit(tx, member, to_chips=True)
    if tournament.stage is not Stage.SIGN_UP:
        raise refusals.SignUpIsOver
    if stacks.get(tx.db, tournament.qualifier, account.id) is None:
        if len(stacks.still_in(tx.db, tournament.qualifier)) >= MAX_ENTRANTS:
            raise refusals.TournamentIsFull(MAX_ENTRANTS)
        fresh = {"tournament_id": tournament.id, "chips": STARTING_STACK, "entered_at": tx.now}
        stacks.add(tx.db, tournament.qualifier, account.id, **fresh)
        tournaments.redraw_board(tx, tournament.id)
    return board.clock.deadline_to_show(tx.now)


def withdraw(tx: Transaction, member: Member, tournament_id: int, is_confirmed: bool) -> None:
    board = running_board(tx, tournament_id)
    stack = _stack_in_this_stage(tx, board, member.id)
    if stack is None:
        raise refusals.NotAnEntrant
    if board.its_tournament.stage is not Stage.SIGN_UP and not is_confirmed:
        raise refusals.WithdrawingNeedsConfirming
    _take_out(tx, board, stack)


def withdraw_everywhere(tx: Transaction, account: Account) -> None:
    for board in _boards(tx):
        if stack := _stack_in_this_stage(tx, board, account.user_id or 0):
            _take_out(tx, board, stack)


def play(tx: Transaction, request: Request, tournament_id: int) -> Opened:
    """Give an entrant their table, or bring it back."""
    board = running_board(tx, tournament_id)
    stage, stack = board.its_tournament.stage, _stack_in_this_stage(tx, board, request.member.id)
    if stage is Stage.SIGN_UP:
        raise refusals.NotStartedYet
    if stage is Stage.FINAL:
        return Opened(opening.post(tx, _final(tx, board, request.member.id), request))
    if stack is None:
        raise refusals.NotAnEntrant
    table = persistence.load_if_readable(tx, stack.game_id)
    if stack.game_id and not (table and table.seats):  # it is gone, or has been set aside
        voiding.void_game(tx, stack.game_id)  # so that no hand comes back beside a new table
        table = None
    if table is None or table.phase is Phase.CLOSED:
        if stack.finished_at is not None:
            raise refusals.QualifierIsPlayed(*_place(tx, board, request.member.id))
        table = flow.new_table(tx, board, QUALIFIER, [stack])
        table.is_private = True
    return Opened(opening.post(tx, table, request))


def _final(tx: Transaction, board: Game, member_id: int) -> Game:
    """A finalist moves it down. Anyone else does only if it has no message."""
    table_id = next(iter(stacks.open_tables(tx.db, board.its_tournament.final)), None)
    final = persistence.load_if_readable(tx, table_id)
    if final is None:
        raise refusals.TournamentIsOver
    if seat := final.seat_of(member_id):
        is_broke = final.wallet.balance(seat.member) < MIN_BET and not final.has_live_hand(
            member_id
        )
        seat.pressed_at, seat.missed_turns, seat.sitting_out = tx.now, 0, is_broke
    elif final.message.reachable and final.message.id:
        there = (tx.guild_id, final.channel_id, final.message.id)
        raise refusals.FinalIsOverThere(there, *_place(tx, board, member_id))
    return final


def _place(tx: Transaction, board: Game, member_id: int) -> tuple[int, int]:
    """The member's place in the qualifier, or 0, and out of how many."""
    tournament = board.its_tournament
    ranked = tournaments.standings(tx, tournament.qualifier, tournament.rounds)
    field = [stack.member_id for stack in ranked]
    return field.index(member_id) + 1 if member_id in field else 0, len(field)


def _boards(tx: Transaction) -> list[Game]:
    ids = games.unclosed_in_guild(tx.db, tx.guild_id, [BOARD.name])
    return [board for board_id in ids if (board := persistence.load_if_readable(tx, board_id))]


def _stack_in_this_stage(tx: Transaction, board: Game, member_id: int) -> Stack | None:
    tournament, account = board.its_tournament, bank.find_account(tx, member_id)
    wallet = tournament.final if tournament.stage is Stage.FINAL else tournament.qualifier
    stack = stacks.get(tx.db, wallet, account.id) if account else None
    return stack if stack and not stack.is_out else None


def _take_out(tx: Transaction, board: Game, stack: Stack) -> None:
    """A hand that is in play is finished first."""
    tournament = board.its_tournament
    tournaments.redraw_board(tx, tournament.id)
    if tournament.stage is Stage.SIGN_UP:
        stacks.remove(tx.db, stack)
        return
    stacks.change(tx.db, stack, is_out=True, finished_at=stack.finished_at or tx.now)
    table = persistence.load_if_readable(tx, stack.game_id)
    if table and table.phase is not Phase.CLOSED:
        announce(tx, table, Happening.WITHDREW, Member(stack.member_id or 0, stack.name))
        seating.get_up_after_the_hand(tx, table, stack.member_id or 0)
        if table.mode is FINAL and not table.phase.in_play:
            FINAL.close_if_decided(tx, table)
        persistence.save(tx, table)
    if tournament.stage is Stage.QUALIFIER and not stacks.any_unfinished(tx.db, stack.wallet):
        tournaments.ring_board(tx, tournament)
