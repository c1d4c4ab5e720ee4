"""Who holds the seats, and who is host."""

from itertools import count

from blackjack.engine.round import MAX_SEATS
from blackjack.house.games import refusals
from blackjack.house.games.deadlines import note_activity
from blackjack.house.games.game import Game, Seat
from blackjack.house.games.phases import Phase
from blackjack.house.transaction import Member

MISSES_ALLOWED = 2  # turns left to run out, or rounds sat out, before a seat is freed


def add_member(game: Game, member: Member) -> Seat:
    if game.phase is Phase.LAST_ROUND:
        raise refusals.CannotJoin("closing", game.mode.name)
    if game.locked:
        raise refusals.CannotJoin("locked", game.mode.name)
    if len(game.members) >= MAX_SEATS:
        raise refusals.CannotJoin("full", game.mode.name)
    if game.is_full:
        game.seats.remove(next(seat for seat in reversed(game.seats) if seat.is_bot))
    seat = Seat(member.id, member.name, bet=game.options.min_bet)
    game.seats.append(seat)
    game.host_id = game.host_id or member.id
    note_activity(game)
    return seat


def add_bot(game: Game) -> None:
    if game.is_full:
        raise refusals.NoRoomForBot
    game.seats.append(Seat(next(-n for n in count(1) if game.seat_of(-n) is None)))


def free_seat(game: Game, seat: Seat) -> None:
    """The seat's hand, if it has one in play, is played out by the idle move."""
    if (played := game.live_round) and (place := played.place_of(seat.member_id)) is not None:
        played.lineup[place].automatic = True
    game.seats.remove(seat)
    if seat.member_id == game.host_id:
        game.host_id = game.members[0].member_id if game.members else 0


def pass_host_role(game: Game) -> None:
    ids = [seat.member_id for seat in game.members]
    game.host_id = ids[(ids.index(game.host_id) + 1) % len(ids)]
