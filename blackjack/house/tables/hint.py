"""Hint: the decision that a member faces, as the coach is to see it."""

from typing import NamedTuple

from blackjack.engine.round import Move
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
    too_dear: list[Move]


def ask_for_hint(tx: Transaction, press: Press) -> HintRequest:
    """Describe the presser's decision, and note that their next move is an aided one."""
    with advising(tx, press):
        table = open_table(tx, press)
        require_seat(table, press)
        if not table.options.hints:
            raise HintsOff
        played, place = require_decision(table, press)
    if table.mode.is_graded:
        played.lineup[place].has_hint = True
        storage.save(tx, table, visible=False)
    view, record = played.state.view(), played.record
    moves = rounds.affordable_moves(table, played, place)
    position = position_of(view, place, record.mode, record.rules, moves)
    stake = record.stakes[place]
    too_dear = rounds.unaffordable_moves(table, played, place)
    return HintRequest(position, view, place, played.lineup, stake, table.mode.is_graded, too_dear)
