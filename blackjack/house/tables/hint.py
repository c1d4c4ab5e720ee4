"""Hint: the decision that a member faces, as the coach is to see it."""

from typing import NamedTuple

from blackjack.engine.cards import Card
from blackjack.engine.view import View
from blackjack.house.live.requests import Press
from blackjack.house.tables import rounds, storage
from blackjack.house.tables.advice import advising
from blackjack.house.tables.checks import open_table, require_decision, require_seat
from blackjack.house.tables.players import Player
from blackjack.house.tables.refusals import HintsOff
from blackjack.house.transaction import Transaction
from blackjack.odds.position import Position, position_of


class HintRequest(NamedTuple):
    """All that a hint is made from."""

    position: Position
    view: View
    place: int
    lineup: list[Player]
    stake: int
    is_graded: bool
    round_id: int
    had_a_hint: bool  # for this decision


def ask_for_hint(tx: Transaction, press: Press) -> HintRequest:
    """Describe the presser's decision. Follow a hint with `note_hint`."""
    with advising(tx, press):
        table = open_table(tx, press)
        require_seat(table, press)
        if not table.options.hints:
            raise HintsOff
        played, place = require_decision(table, press)
    view, record = played.state.view(), played.record
    moves = rounds.affordable_moves(table, played, place)
    position = position_of(view, place, record.mode, record.rules, moves)
    about = (record.stakes[place], table.mode.is_graded, played.id, played.lineup[place].has_hint)
    return HintRequest(position, view, place, played.lineup, *about)


def note_hint(tx: Transaction, game_id: int, asked: HintRequest, *, has_hint: bool) -> None:
    """Note whether the member's next move is an aided one, if that decision is still open."""
    table = storage.load(tx, game_id)
    played = table.live_round if table else None
    if not (table and played and played.id == asked.round_id):
        return
    place, view = asked.place, played.state.view()
    if (view.insuring, _cards(view, place)) == (asked.view.insuring, _cards(asked.view, place)):
        played.lineup[place].has_hint = has_hint
        storage.save(tx, table, visible=False)


def _cards(view: View, place: int) -> list[tuple[Card, ...]]:
    return [hand.cards for hand in view.seats[place].hands]
