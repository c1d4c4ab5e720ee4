"""Requests that are answered privately: hints, the host's panel, bets and phrases."""

from typing import NamedTuple

from blackjack.engine.round import Mode
from blackjack.engine.shuffle import commitment, phrase_digest
from blackjack.engine.view import View
from blackjack.house.chips import bank
from blackjack.house.games import persistence, play, seating
from blackjack.house.games.game import Game
from blackjack.house.games.press import (
    Press,
    pressed_game,
    require_host,
    require_seat,
    require_turn,
)
from blackjack.house.games.snapshot import Snapshot, take_snapshot
from blackjack.house.options import Options
from blackjack.house.refusal import Refusal
from blackjack.house.transaction import Member, Transaction
from blackjack.odds.position import Position, position_of

MAX_PHRASE_LENGTH = 100


class Question(NamedTuple):
    """All that a hint is made from."""

    position: Position
    view: View
    place: int
    names: list[str]
    stake: int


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
        raise Refusal("Hints are turned off in this server. `/strategy` shows the usual play.")
    place = require_turn(game, press)
    assert game.round is not None
    assert game.record is not None
    view, moves = game.round.view(), play.affordable_moves(tx, game, place)
    position = position_of(view, place, game.mode, game.record.rules, moves)
    names = [entrant.name for entrant in game.lineup]
    return Question(position, view, place, names, game.record.stakes[place])


def host_panel(tx: Transaction, press: Press) -> Snapshot:
    game = _open_game(tx, press)
    require_host(game, press, or_moderator=True)
    return take_snapshot(tx, game)


def bet_form(tx: Transaction, press: Press) -> BetForm:
    game = _open_game(tx, press)
    seat = require_seat(game, press)
    if game.in_play or game.mode is not Mode.CASINO:
        raise Refusal("A round is in play. Change your bet when it is over.")
    balance = bank.account_of(tx, press.member).balance
    return BetForm(game.round_number, seat.bet, balance, game.options)


def next_shuffle(
    tx: Transaction, member: Member, channel_id: int, phrase: str | None
) -> NextShuffle | None:
    """The commitment for the member's next round in this channel, with `phrase` mixed in."""
    game = seating.seated_game(tx, channel_id, member.id)
    seat = game.seat_of(member.id) if game else None
    if game is None or seat is None:
        if phrase is not None:
            raise Refusal(
                "A phrase needs a seat. Start a game here with `/blackjack`, then set it."
            )
        return None
    if phrase is not None:
        if not 0 < len(phrase.strip()) <= MAX_PHRASE_LENGTH:
            raise Refusal(f"A phrase is 1 to {MAX_PHRASE_LENGTH} characters. Make one up.")
        seat.phrase = phrase_digest(phrase).hex()
        persistence.save(tx, game, visible=False)
    return NextShuffle(commitment(bytes.fromhex(game.next_seed)), seat.phrase)


def _open_game(tx: Transaction, press: Press) -> Game:
    game = pressed_game(tx, press)
    if game.closed:
        raise Refusal("This table is closed. Start another with `/blackjack`.")
    return game
