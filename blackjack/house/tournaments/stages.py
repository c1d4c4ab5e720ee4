"""Moving a tournament from stage to stage. Each step works from stored facts, so any can repeat."""

from dataclasses import replace

from blackjack.engine.round import MAX_SEATS
from blackjack.house.chips import bank
from blackjack.house.live.timer import Alarm
from blackjack.house.tables import storage as tables
from blackjack.house.tables.phases import Change, Phase
from blackjack.house.tables.rounds import play_out
from blackjack.house.tournaments import storage
from blackjack.house.tournaments.final import FINAL
from blackjack.house.tournaments.stage_table import StageEvent
from blackjack.house.tournaments.standings import forfeit, standings, winners
from blackjack.house.tournaments.tournament import MIN_ENTRANTS, Ending, Stage, Tournament
from blackjack.house.tournaments.wallet import MAX_BET, MIN_BET, STARTING_STACK
from blackjack.house.transaction import Transaction
from blackjack.store.queries import accounts, rounds, stacks
from blackjack.store.queries.accounts import Kind
from blackjack.values.stack import Stack

TABLES_AT_ONCE = 20  # closed in one transaction, which other servers may be waiting behind
# In steps of about a second, from the end of the qualifier:
STEPS_FOR_LAST_HANDS = 30
STEPS_FOR_GRADING = 90

_FIRST_POST = 1  # a key that is older than any message


def on_alarm(tx: Transaction, tournament: Tournament, alarm: Alarm) -> None:
    """Take the tournament's next step, and save it."""
    if alarm is Alarm.PAUSE_IS_OVER:
        end(tx, tournament, Ending.OUT_OF_REACH)
    elif tournament.stage is Stage.SIGN_UP:
        start(tx, tournament)
    elif tournament.stage is Stage.QUALIFIER:
        stacks.finish_all(tx.db, tournament.qualifier, tx.now)
        _enter_stage(tx, tournament, Stage.COUNTING)
    elif tournament.stage is Stage.COUNTING:
        _count(tx, tournament)
    elif tournament.stage is Stage.FINAL:
        _conclude(tx, tournament)
    else:
        _clear_up(tx, tournament, is_news=False)


def start(tx: Transaction, tournament: Tournament) -> None:
    entrants = standings(tx, tournament.qualifier)
    tournament.options = replace(tournament.options, min_bet=MIN_BET, max_bet=MAX_BET, hints=False)
    if len(entrants) < MIN_ENTRANTS:
        end(tx, tournament, Ending.TOO_FEW)
    elif len(entrants) <= MAX_SEATS:
        _open_final(tx, tournament, entrants)
    else:
        _enter_stage(tx, tournament, Stage.QUALIFIER)


def end(tx: Transaction, tournament: Tournament, ending: Ending) -> None:
    tournament.stage, tournament.ending = Stage.OVER, ending
    stacks.finish_all(tx.db, tournament.qualifier, tx.now)
    _clear_up(tx, tournament, is_news=True)


def _enter_stage(tx: Transaction, tournament: Tournament, stage: Stage) -> None:
    tournament.stage, tournament.steps = stage, 0
    storage.save(tx, tournament)


def _step_again(tx: Transaction, tournament: Tournament, *, visible: bool = False) -> None:
    """Stay in this stage until its clock rings once more."""
    tournament.steps += 1
    tournament.message.clock.allowance = None
    storage.save(tx, tournament, visible=visible)


def _count(tx: Transaction, tournament: Tournament) -> None:
    """Wait for the qualifier's last hands and grades, take the forfeits, and open the final."""
    may_wait = tournament.steps < STEPS_FOR_LAST_HANDS
    if not _close_tables(tx, tournament.qualifier, spare_hands=may_wait) or (
        tournament.steps < STEPS_FOR_GRADING and rounds.awaits_grading(tx.db, tournament.qualifier)
    ):
        _step_again(tx, tournament)
        return
    entrants = stacks.still_in(tx.db, tournament.qualifier)
    if not any(stack.rounds for stack in entrants):
        end(tx, tournament, Ending.NOBODY_PLAYED)
        return
    for stack in entrants:
        if cost := forfeit(stack, tournament.rounds):
            stacks.change(tx.db, stack, chips=stack.chips - cost, forfeited=cost, in_play=0)
    _open_final(tx, tournament, standings(tx, tournament.qualifier)[:MAX_SEATS])


def _open_final(tx: Transaction, tournament: Tournament, qualified: list[Stack]) -> None:
    for place, stack in enumerate(qualified):
        fresh = {"tournament_id": tournament.id, "chips": STARTING_STACK}
        stacks.add(tx.db, tournament.final, stack.account_id, entered_at=tx.now + place, **fresh)
    if len(qualified) < MIN_ENTRANTS:  # the others have all withdrawn
        _conclude(tx, tournament)
        return
    final = FINAL.new_table(tx, tournament, standings(tx, tournament.final))
    final.message.expect(_FIRST_POST)
    tables.save(tx, final)
    _enter_stage(tx, tournament, Stage.FINAL)


def _conclude(tx: Transaction, tournament: Tournament) -> None:
    """Pay the winners, if the final is over."""
    if stacks.open_tables(tx.db, tournament.final):
        _step_again(tx, tournament)
        return
    finalists = standings(tx, tournament.final)
    won = winners(finalists, tournament.rounds)
    if not won:
        end(tx, tournament, Ending.OUT_OF_REACH if finalists else Ending.NOBODY_PLAYED)
        return
    for stack in won:
        if account := bank.find_account(tx, stack.member_id or 0):
            accounts.change(tx.db, account, trophies=account.trophies + 1)
            if share := tournament.prize // len(won):
                bank.credit(tx, account, Kind.PRIZE, share)
    tournament.message.expect((tournament.message.id or 0) + 1)  # the podium goes below the final
    end(tx, tournament, Ending.WON)


def _clear_up(tx: Transaction, tournament: Tournament, *, is_news: bool) -> None:
    """Close a batch of an ended tournament's tables, and after the last its own message."""
    _close_tables(tx, tournament.final, spare_hands=False)
    if _close_tables(tx, tournament.qualifier, spare_hands=False):
        storage.save(tx, tournament, is_last=True)
    else:
        _step_again(tx, tournament, visible=is_news)


def _close_tables(tx: Transaction, wallet: str, *, spare_hands: bool) -> bool:
    """Close a batch of a stage's tables. Return whether they are all closed now."""
    still_open = stacks.open_tables(tx.db, wallet)
    due = [each for each, has_a_hand in still_open.items() if not (has_a_hand and spare_hands)]
    for table_id in due[:TABLES_AT_ONCE]:
        table = tables.load_if_readable(tx, table_id)
        if table and table.phase is not Phase.CLOSED:
            table.announce(tx, StageEvent.STAGE_IS_OVER)
            table.advance(Change.CLOSE)
            play_out(tx, table)
            tables.save(tx, table)
    return len(still_open) == len(due) <= TABLES_AT_ONCE
