"""Requests that are answered privately: hints, More, bets and phrases."""

from typing import NamedTuple

from blackjack.engine.shuffle import commitment, new_seed, phrase_digest
from blackjack.engine.view import View
from blackjack.house.chips import exclusions
from blackjack.house.games import persistence, play, refusals, roster, seating
from blackjack.house.games.actions import SetBet
from blackjack.house.games.game import Entrant, Game
from blackjack.house.games.phases import Phase
from blackjack.house.games.press import (
    Press,
    pressed_game,
    refuse_if_from_the_future,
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


class Panel(NamedTuple):
    """What is behind More, for one member."""

    game: Snapshot
    member_id: int
    may_host: bool
    has_a_hand: bool
    next_commitment: str | None  # between rounds


class BetForm(NamedTuple):
    round_number: int
    bet: int
    balance: int
    options: Options


class NextShuffle(NamedTuple):
    mode: str
    commitment: str
    phrase: str  # the digest of the member's phrase, if they have set one


def hint_question(tx: Transaction, press: Press) -> Question:
    game = _open_game(tx, press)
    require_seat(game, press)
    if not game.options.hints:
        raise refusals.HintsOff
    played, place = require_turn(game, press)
    if game.mode.is_graded:
        played.lineup[place].has_hint = True
        persistence.save(tx, game, visible=False)
    view, record = played.state.view(), played.record
    moves = play.affordable_moves(game, played, place)
    position = position_of(view, place, record.mode, record.rules, moves)
    return Question(position, view, place, played.lineup, record.stakes[place], game.mode.is_graded)


def panel(tx: Transaction, press: Press) -> Panel:
    game, member = _open_game(tx, press), press.member
    may_host = member.id == game.host_id or member.is_moderator
    upcoming = _commit_to_next_seed(tx, game) if game.phase.can_deal else None
    has_a_hand = game.has_live_hand(member.id)
    return Panel(take_snapshot(tx, game), member.id, may_host, has_a_hand, upcoming)


def bet_form(tx: Transaction, press: Press) -> BetForm:
    """Anyone may fill it in who has a seat or could take one."""
    game = _open_game(tx, press)
    refuse_if_from_the_future(game, press, SetBet())
    if not game.is_shared:
        require_seat(game, press)
    if (seat := game.seat_of(press.member.id)) is None:
        roster.require_room(game)
    exclusions.admit(tx, press.member, to_chips=True)
    bet, balance = seat.bet if seat else game.options.min_bet, game.wallet.balance(press.member)
    return BetForm(press.round_number, bet, balance, game.options)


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
    return NextShuffle(game.mode.name, _commit_to_next_seed(tx, game), seat.phrase)


def _commit_to_next_seed(tx: Transaction, game: Game) -> str:
    """Fix the next round's seed, and return its commitment.

    A seed is stored ahead of its deal only when asked for, as a restore could bring it back.
    """
    if not game.next_seed:
        game.next_seed = new_seed().hex()
        persistence.save(tx, game, visible=False)
    return commitment(bytes.fromhex(game.next_seed))


def _open_game(tx: Transaction, press: Press) -> Game:
    game = pressed_game(tx, press)
    if game.phase is Phase.CLOSED and game.tournament:
        raise refusals.TournamentTableIsClosed
    if game.phase is Phase.CLOSED:
        raise refusals.CannotJoin("closed", game.mode.name)
    return game
