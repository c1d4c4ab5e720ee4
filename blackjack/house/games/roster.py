"""Who holds the seats, and who is host."""

from itertools import count

from blackjack.engine.round import MAX_SEATS
from blackjack.house.games import refusals
from blackjack.house.games.announcing import announce, forget_departure
from blackjack.house.games.deadlines import note_activity
from blackjack.house.games.events import Happening
from blackjack.house.games.game import Game, Seat
from blackjack.house.games.phases import Phase
from blackjack.house.transaction import Member, Transaction

MISSES_ALLOWED = 2  # turns left to run out, or deals let pass, before a seat is freed


def require_room(game: Game) -> None:
    if game.phase is Phase.LAST_ROUND:
        raise refusals.CannotJoin("closing", game.mode.name)
    if game.locked:
        raise refusals.CannotJoin("locked", game.mode.name)
    if len(game.members) >= MAX_SEATS:
        raise refusals.CannotJoin("full", game.mode.name)


def add_member(tx: Transaction, game: Game, member: Member) -> Seat:
    require_room(game)
    if game.is_full:
        bot = next(seat for seat in reversed(game.seats) if seat.is_bot)
        game.seats.remove(bot)
        announce(tx, game, Happening.BOT_GAVE_WAY, bot.member, by=member)
    seat = Seat(member.id, member.name, bet=game.options.min_bet)
    game.seats.append(seat)
    forget_departure(tx, game, member)
    game.host_id = game.host_id or member.id
    note_activity(game)
    return seat


def add_bot(game: Game) -> None:
    if game.is_full:
        raise refusals.NoRoomForBot
    game.seats.append(Seat(next(-n for n in count(1) if game.seat_of(-n) is None)))


def free_seat(tx: Transaction, game: Game, seat: Seat) -> None:
    """The seat's hand, if it has one in play, is played out by the idle move."""
    if (played := game.live_round) and (place := played.place_of(seat.member_id)) is not None:
        played.lineup[place].automatic = True
    game.seats.remove(seat)
    if seat.member_id == game.host_id:
        game.host_id = 0
        if game.members and game.phase is not Phase.CLOSED:
            _make_host(tx, game, game.members[0])


def pass_host_role(tx: Transaction, game: Game) -> None:
    members = game.members
    place = [seat.member_id for seat in members].index(game.host_id)
    if len(members) > 1:
        _make_host(tx, game, members[(place + 1) % len(members)])


def _make_host(tx: Transaction, game: Game, seat: Seat) -> None:
    game.host_id = seat.member_id
    announce(tx, game, Happening.NEW_HOST, seat.member)
