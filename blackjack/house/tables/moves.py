"""A press of Hit, Stay or another move: on the member's turn, or ahead of it."""

from blackjack.engine.round import INSURANCE_MOVES, Move
from blackjack.house.live.requests import Press
from blackjack.house.tables import refusals, rounds
from blackjack.house.tables.actions import MakeMove
from blackjack.house.tables.checks import OutdatedPress, require_decision, require_seat
from blackjack.house.tables.dealt_round import DealtRound
from blackjack.house.tables.table import Table
from blackjack.house.transaction import Transaction


def take_move(tx: Transaction, table: Table, press: Press, action: MakeMove) -> None:
    seat, played, move = require_seat(table, press), table.live_round, action.move
    if played is None or press.round_number != table.round_number:
        raise OutdatedPress
    if _is_overtaken(played, seat.member_id, action.decision):
        raise OutdatedPress
    if move in INSURANCE_MOVES:
        _require_no_answer_yet(played, seat.member_id, move)
    _, place = require_decision(table, press)
    if move not in played.open_moves(place):
        raise refusals.MoveNotAllowed
    if move not in rounds.affordable_moves(table, played, place):
        raise refusals.MoveTooDear(
            played.state.cost(place, move), table.wallet.balance(seat.member)
        )
    player, is_early = played.lineup[place], place not in played.state.waiting
    if is_early and move is player.early_move:
        raise OutdatedPress
    if is_early or action.decision != played.record.decision:
        player.chose_at = action.decision
    if is_early:
        player.early_move = move
    else:
        rounds.make_move(table, played, place, move)
        rounds.play_on(tx, table, played)


def _is_overtaken(played: DealtRound, member_id: int, decision: int) -> bool:
    """Whether a move has been made since. Where seats move early, only their own count."""
    movers = {played.lineup[step.seat].member_id for step in played.record.turns[decision:]}
    return decision < 0 or (member_id in movers if played.state.has_early_moves else bool(movers))


def _require_no_answer_yet(played: DealtRound, member_id: int, move: Move) -> None:
    """Refuse a second answer on insurance. All seats share that decision, and so its number."""
    place = played.place_of(member_id)
    answer = next((step.move for step in played.record.steps if step.seat == place), None)
    if answer is move:
        raise OutdatedPress
    if answer:
        raise refusals.InsuranceAnswered(took_it=answer is Move.INSURE)
