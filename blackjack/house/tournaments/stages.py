"""Moving a tournament from stage to stage. Each step works from stored facts, so any can repeat."""

from dataclasses import replace

from blackjack.engine.round import MAX_SEATS
from blackjack.house.live import repair
from blackjack.house.live.timer import Alarm
from blackjack.house.tables import storage as tables
from blackjack.house.tables import voiding
from blackjack.house.tables.phases import Change, Phase
from blackjack.house.tables.rounds import play_out
from blackjack.house.tables.table import Table
from blackjack.house.tournaments import finalists, outcome, schedule, storage
from blackjack.house.tournaments.final import FINAL
from blackjack.house.tournaments.stage_table import StageEvent
from blackjack.house.tournaments.standings import of_qualifier
from blackjack.house.tournaments.tournament import MIN_ENTRANTS, Ending, Stage, Tournament
from blackjack.house.tournaments.wallet import MAX_BET, MIN_BET
from blackjack.house.transaction import Transaction
from blackjack.store.queries import rounds, stacks
from blackjack.values.stack import Stack

TABLES_AT_ONCE = 20  # closed in one transaction, which other servers may be waiting behind
STEPS_FOR_GRADING = 60  # of about a second each
LATE_START_SECONDS = 600  # after this, those who came for a fixed hour have gone


def on_alarm(tx: Transaction, tournament: Tournament, alarm: Alarm) -> None:
    """Take the tournament's next step, and save it."""
    if alarm is Alarm.PAUSE_IS_OVER:
        end(tx, tournament, tournament.ending or Ending.OUT_OF_REACH)
    elif tournament.stage is Stage.SIGN_UP:
        _follow_the_sign_up(tx, tournament, alarm)
    elif tournament.stage is Stage.QUALIFIER:
        stacks.finish_all(tx.db, tournament.qualifier, tx.now)
        has_hands = stacks.any_unfinished(tx.db, tournament.qualifier)
        _enter_stage(tx, tournament, Stage.LAST_HANDS if has_hands else Stage.COUNTING)
    elif tournament.stage is Stage.LAST_HANDS:
        _enter_stage(tx, tournament, Stage.COUNTING)
    elif tournament.stage is Stage.COUNTING:
        _count(tx, tournament)
    elif tournament.stage is Stage.FINAL:
        _conclude(tx, tournament)
    else:
        _clear_up(tx, tournament, is_news=False)


def start(tx: Transaction, tournament: Tournament) -> None:
    entrants = stacks.still_in(tx.db, tournament.qualifier)
    if len(entrants) < MIN_ENTRANTS:
        end(tx, tournament, Ending.TOO_FEW)
        return
    tournament.options = replace(tournament.options, min_bet=MIN_BET, max_bet=MAX_BET, hints=False)
    tournament.message.move_down()
    if len(entrants) <= MAX_SEATS:
        _open_final(tx, tournament, sorted(entrants, key=lambda stack: stack.entered_at))
        repair.retry_later(tx, tournament.id, -1)  # so that it is posted above the final
    else:
        _enter_stage(tx, tournament, Stage.QUALIFIER)


def end(tx: Transaction, tournament: Tournament, ending: Ending) -> None:
    tournament.stage, tournament.ending = Stage.OVER, ending
    storage.note_ending(tx, tournament.id, ending)  # first, so that no table finds a winner now
    stacks.finish_all(tx.db, tournament.qualifier, tx.now)
    schedule.note_ending(tx, tournament)
    _clear_up(tx, tournament, is_news=True)


def _follow_the_sign_up(tx: Transaction, tournament: Tournament, alarm: Alarm) -> None:
    lateness = tx.now - (tournament.starts_at or tx.now)
    if lateness > LATE_START_SECONDS:
        end(tx, tournament, Ending.MISSED)
    elif alarm is Alarm.EARLY and not tournament.message.reachable:
        end(tx, tournament, Ending.OUT_OF_REACH)
    elif lateness < 0:  # woken for that check, or after it had been set aside
        tournament.message.clock.run_out(tx.now - lateness)
        storage.save(tx, tournament, visible=False)
    else:
        start(tx, tournament)


def _enter_stage(tx: Transaction, tournament: Tournament, stage: Stage) -> None:
    tournament.stage, tournament.steps = stage, 0
    storage.save(tx, tournament)


def _step_again(tx: Transaction, tournament: Tournament, *, visible: bool = False) -> None:
    """Stay in this stage until its clock rings once more."""
    tournament.steps += 1
    tournament.message.clock.allowance = None
    storage.save(tx, tournament, visible=visible)


def _count(tx: Transaction, tournament: Tournament) -> None:
    """Close the qualifier's tables, await their grades, take the forfeits, and open the final."""
    if not _close_tables(tx, tournament.qualifier) or (
        tournament.steps < STEPS_FOR_GRADING and rounds.awaits_grading(tx.db, tournament.qualifier)
    ):
        _step_again(tx, tournament)
        return
    ranked = of_qualifier(stacks.still_in(tx.db, tournament.qualifier), tournament.rounds)
    for _, stack in ranked:
        if stack.forfeited:
            stacks.change(tx.db, stack, chips=stack.chips, forfeited=stack.forfeited, in_play=0)
    qualified = [stack for place, stack in ranked if place]
    if len(qualified) < MIN_ENTRANTS:
        end(tx, tournament, Ending.TOO_FEW_PLAYED)
    else:
        _open_final(tx, tournament, qualified[:MAX_SEATS])


def _open_final(tx: Transaction, tournament: Tournament, qualified: list[Stack]) -> None:
    final = FINAL.new_table(tx, tournament, finalists.admit(tx, tournament.final, qualified))
    final.message.move_down()
    tables.save(tx, final)
    _enter_stage(tx, tournament, Stage.FINAL)


def _conclude(tx: Transaction, tournament: Tournament) -> None:
    """End the tournament, if the final's table has closed."""
    if stacks.open_tables(tx.db, tournament.final):
        _step_again(tx, tournament)
        return
    tournament.message.move_down()  # the podium goes below the final
    end(tx, tournament, outcome.decide(tx, tournament.final) or Ending.OUT_OF_REACH)


def _clear_up(tx: Transaction, tournament: Tournament, *, is_news: bool) -> None:
    """Close a batch of an ended tournament's tables, and after the last its own message."""
    _close_tables(tx, tournament.final)
    if _close_tables(tx, tournament.qualifier):
        storage.save(tx, tournament, is_last=True)
    else:
        _step_again(tx, tournament, visible=is_news)


def _close_tables(tx: Transaction, wallet: str) -> bool:
    """Close a batch of a stage's tables. Return whether they are all closed now."""
    still_open = stacks.open_tables(tx.db, wallet)
    for table_id in still_open[:TABLES_AT_ONCE]:
        table = tables.load_if_readable(tx, table_id)
        if table and _has_an_unseen_hand(table):
            voiding.void_game(tx, table_id)
        elif table and table.phase is not Phase.CLOSED:
            table.announce(tx, StageEvent.STAGE_IS_OVER)
            table.advance(Change.CLOSE)
            play_out(tx, table)
            tables.save(tx, table)
    return len(still_open) <= TABLES_AT_ONCE


def _has_an_unseen_hand(table: Table) -> bool:
    """Whether a qualifier's deal could not be shown. That round then counts as unplayed."""
    played, message = table.live_round, table.message
    is_untouched = played is not None and not played.record.steps
    return message.is_private and is_untouched and not message.clock.is_running
