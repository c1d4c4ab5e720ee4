"""Moving a tournament from stage to stage. Each step works from stored facts, so any can repeat."""

from dataclasses import replace

from msgspec import structs

from blackjack.engine.round import MAX_SEATS
from blackjack.house.chips import bank
from blackjack.house.chips.wallet import STARTING_STACK
from blackjack.house.games import persistence, play
from blackjack.house.games import tournament as tournaments
from blackjack.house.games.announcing import announce
from blackjack.house.games.clock import Clock
from blackjack.house.games.events import Happening
from blackjack.house.games.game import Game, Seat, new_id
from blackjack.house.games.modes.base import GameMode
from blackjack.house.games.modes.registry import BOARD, FINAL
from blackjack.house.games.phases import Change, Phase
from blackjack.house.games.tournament import MAX_BET, MIN_BET, Ending, Stage
from blackjack.house.transaction import Transaction
from blackjack.store.queries import accounts, rounds, stacks
from blackjack.store.queries.accounts import Kind
from blackjack.values.stack import Stack

MIN_ENTRANTS = 2
TABLES_AT_ONCE = 20  # closed in one transaction, which other servers may be waiting behind
# In steps of about a second, from the end of the qualifier:
STEPS_FOR_LAST_HANDS = 30
STEPS_FOR_GRADING = 90

_FIRST_POST = 1  # a key that is older than any message


def end_stage(tx: Transaction, board: Game) -> None:
    """For a board whose clock has rung."""
    tournament = board.its_tournament
    if tournament.stage.is_timed and not board.clock.is_running:  # its pause is over
        end(tx, board, Ending.OUT_OF_REACH)
    elif tournament.stage.is_timed and board.clock.downtime:
        board.clock.give_back_downtime(tx.now, board.version + 1)
        persistence.save(tx, board)
    elif tournament.stage is Stage.SIGN_UP:
        start(tx, board)
    elif tournament.stage is Stage.QUALIFIER:
        stacks.finish_all(tx.db, tournament.qualifier, tx.now)
        _enter_stage(tx, board, Stage.COUNTING)
    elif tournament.stage is Stage.COUNTING:
        _count(tx, board)
    elif tournament.stage is Stage.FINAL:
        _conclude(tx, board)
    else:
        _clear_up(tx, board)


def start(tx: Transaction, board: Game) -> None:
    entrants = tournaments.standings(tx, board.its_tournament.qualifier)
    board.options = replace(board.options, min_bet=MIN_BET, max_bet=MAX_BET, hints=False)
    if len(entrants) < MIN_ENTRANTS:
        end(tx, board, Ending.TOO_FEW)
    elif len(entrants) <= MAX_SEATS:
        _open_final(tx, board, entrants)
    else:
        _enter_stage(tx, board, Stage.QUALIFIER)


def end(tx: Transaction, board: Game, ending: Ending) -> None:
    tournament = board.its_tournament
    tournament.stage, tournament.ending, board.host_id = Stage.OVER, ending, 0
    stacks.finish_all(tx.db, tournament.qualifier, tx.now)
    _clear_up(tx, board, is_news=True)


def new_table(tx: Transaction, board: Game, mode: GameMode, players: list[Stack]) -> Game:
    """It is not yet saved."""
    tournament = structs.replace(board.its_tournament, ends_at=board.clock.deadline_to_show(tx.now))
    wallet = mode.wallet(tx, tournament)
    table = Game(new_id(), board.channel_id, mode, wallet, board.options, tournament=tournament)
    table.locale = board.locale
    table.seats = [Seat(stack.member_id or 0, stack.name, bet=MIN_BET) for stack in players]
    for stack in players:
        stacks.change(tx.db, stack, game_id=table.id, in_play=0)  # a void round leaves some
    return table


def _enter_stage(tx: Transaction, board: Game, stage: Stage) -> None:
    board.its_tournament.stage, board.its_tournament.steps = stage, 0
    persistence.save(tx, board)
    if stage is Stage.COUNTING:
        _step_again(tx, board)


def _step_again(tx: Transaction, board: Game) -> None:
    """Nobody has to see these steps, so the clock does not wait for Discord."""
    wait, seconds, *_ = BOARD.allowance(board)
    board.its_tournament.steps += 1
    board.clock = Clock(wait, wake_at=tx.now + seconds)
    persistence.save(tx, board, visible=False)


def _count(tx: Transaction, board: Game) -> None:
    tournament = board.its_tournament
    may_wait = tournament.steps <= STEPS_FOR_LAST_HANDS
    if not _close_tables(tx, tournament.qualifier, spare_hands=may_wait) or (
        tournament.steps <= STEPS_FOR_GRADING and rounds.awaits_grading(tx.db, tournament.qualifier)
    ):
        _step_again(tx, board)
        return
    entrants = stacks.still_in(tx.db, tournament.qualifier)
    if not any(stack.rounds for stack in entrants):
        end(tx, board, Ending.NOBODY_PLAYED)
        return
    for stack in entrants:
        if forfeit := tournaments.forfeit(stack, tournament.rounds):
            stacks.change(tx.db, stack, chips=stack.chips - forfeit, forfeited=forfeit, in_play=0)
    _open_final(tx, board, tournaments.standings(tx, tournament.qualifier)[:MAX_SEATS])


def _open_final(tx: Transaction, board: Game, qualified: list[Stack]) -> None:
    tournament = board.its_tournament
    for place, stack in enumerate(qualified):
        fresh = {"tournament_id": tournament.id, "chips": STARTING_STACK}
        stacks.add(tx.db, tournament.final, stack.account_id, entered_at=tx.now + place, **fresh)
    if len(qualified) < MIN_ENTRANTS:  # the others have all withdrawn
        _conclude(tx, board)
        return
    final = new_table(tx, board, FINAL, tournaments.standings(tx, tournament.final))
    final.message.may_attach = board.message.may_attach
    final.message.expect(_FIRST_POST)
    persistence.save(tx, final)
    _enter_stage(tx, board, Stage.FINAL)


def _conclude(tx: Transaction, board: Game) -> None:
    tournament = board.its_tournament
    if stacks.open_tables(tx.db, tournament.final):
        _step_again(tx, board)
        return
    finalists = tournaments.standings(tx, tournament.final)
    winners = tournaments.winners(tournament, finalists)
    if not winners:
        end(tx, board, Ending.OUT_OF_REACH if finalists else Ending.NOBODY_PLAYED)
        return
    for stack in winners:
        if account := bank.find_account(tx, stack.member_id or 0):
            accounts.change(tx.db, account, trophies=account.trophies + 1)
            if share := tournament.prize // len(winners):
                bank.credit(tx, account, Kind.PRIZE, share)
    board.message.expect((board.message.id or 0) + 1)  # the podium belongs below the final
    end(tx, board, Ending.WON)


def _clear_up(tx: Transaction, board: Game, *, is_news: bool = False) -> None:
    tournament = board.its_tournament
    _close_tables(tx, tournament.final, spare_hands=False)
    if _close_tables(tx, tournament.qualifier, spare_hands=False):
        board.advance(Change.CLOSE)
        persistence.save(tx, board)
        return
    if is_news:
        persistence.save(tx, board)
    _step_again(tx, board)


def _close_tables(tx: Transaction, wallet: str, *, spare_hands: bool) -> bool:
    """Close a batch of a stage's tables. Says whether they are all closed now."""
    tables = stacks.open_tables(tx.db, wallet)
    due = [table_id for table_id, has_a_hand in tables.items() if not (has_a_hand and spare_hands)]
    for table_id in due[:TABLES_AT_ONCE]:
        table = persistence.load_if_readable(tx, table_id)
        if table and table.phase is not Phase.CLOSED:
            announce(tx, table, Happening.STAGE_IS_OVER)
            table.advance(Change.CLOSE)
            play.play_out(tx, table)
            persistence.save(tx, table)
    return len(tables) == len(due) <= TABLES_AT_ONCE
