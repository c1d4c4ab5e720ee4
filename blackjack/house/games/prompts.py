"""Requests that are answered privately: hints, the host's panel, bets and phrases."""

from typing import NamedTuple

from blackjack.engine.shuffle import commitment, phrase_digest
from blackjack.engine.view import View
from blackjack.house.games import persistence, play, refusals, seating
from blackjack.house.games.actions import SetBet
from blackjack.house.games.game import Entrant, Game
from blackjack.house.games.phases import Phase
from blackjack.house.games.press import (
    Press,
    pressed_game,
    require_host,
    require_seat,
    require_turn,
)
from blackjack.house.games.snapshot import Snapshot, take_snapshot
from blackjack.house.options import Options
from blackjack.house.transaction import Member, Transaction
from blackjack.odds.position import Position, position_of

MAX_PHRASE_LENGTH = 100


class Question(NamedTuple):
    """All that a hint is made from."""

    position: Position
    view: View
    place: int
    lineup: list[Entrant]
    stake: int
    is_graded: bool


class BetForm(NamedTuple):
    round_number: int
    bet: int
    balance: int
    options: Options


class NextShuffle(NamedTuple):
    commitment: str
    phrase: str  # the digest of the member's phrase, if they have set one


def hint_question(tx: Transaction, press: Press) -> Question:
    game = _open_game(tx, press)
    require_seat(game, press)
    if not game.options.hints:
        raise refusals.HintsOff
    played, place = require_turn(game, press)
    view, record = played.state.view(), played.record
    moves = play.affordable_moves(game, played, place)
    position = position_of(view, place, record.mode, record.rules, moves)
    return Question(position, view, place, played.lineup, record.stakes[place], game.mode.is_graded)


def host_panel(tx: Transaction, press: Press) -> Snapshot:
    game = _open_game(tx, press)
    require_host(game, press, or_moderator=True)
    return take_snapshot(tx, game)


def bet_form(tx: Transaction, press: Press) -> BetForm:
    game = _open_game(tx, press)
    seat = require_seat(game, press)
    if not game.phase.can_deal or SetBet() not in game.mode.lobby_actions(game):
        raise refusals.BettingMidRound
    balance = game.wallet.balance(press.member)
    return BetForm(game.round_number, seat.bet, balance, game.options)


def next_shuffle(
    tx: Transaction, member: Member, channel_id: int, phrase: str | None
) -> NextShuffle | None:
    """The commitment for the member's next round in this channel, with `phrase` mixed in."""
    game = seating.seated_game(tx, channel_id, member.id)
    seat = game.seat_of(member.id) if game else None
    if game is None or seat is None:
        if phrase is not None:
            raise refusals.PhraseNeedsSeat
        return None
    if phrase is not None:
        if not 0 < len(phrase.strip()) <= MAX_PHRASE_LENGTH:
            raise refusals.PhraseOutOfRange(MAX_PHRASE_LENGTH)
        seat.phrase = phrase_digest(phrase).hex()
        persistence.save(tx, game, visible=False)
    return NextShuffle(commitment(bytes.fromhex(game.next_seed)), seat.phrase)


def _open_game(tx: Transaction, press: Press) -> Game:
    game = pressed_game(tx, press)
    if game.phase is Phase.CLOSED:
        raise refusals.CannotJoin("closed", game.mode.name)
    return game
