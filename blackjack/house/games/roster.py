"""Who holds the seats, and who is host."""

from itertools import count

from blackjack.engine.round import MAX_SEATS
from blackjack.house.games.deadlines import restart_wait
from blackjack.house.games.game import Game, Seat
from blackjack.house.refusal import Refusal
from blackjack.house.transaction import Member


def add_member(game: Game, member: Member) -> Seat:
    if game.closing:
        raise Refusal("This table closes after the round. Open your own with `/blackjack`.")
    if game.locked:
        raise Refusal("The host has locked this table. Open your own with `/blackjack`.")
    if len(game.members) >= MAX_SEATS:
        raise Refusal("This table is full. Wait for a seat, or start a game with `/blackjack`.")
    if len(game.seats) >= MAX_SEATS:
        game.seats.remove(next(seat for seat in reversed(game.seats) if seat.is_bot))
    seat = Seat(member.id, member.name, bet=game.options.min_bet)
    game.seats.append(seat)
    game.host_id = game.host_id or member.id
    restart_wait(game)
    return seat


def add_bot(game: Game) -> None:
    if len(game.seats) >= MAX_SEATS:
        raise Refusal("This table is full. Remove a player under **More** to make room.")
    number = next(number for number in count(1) if game.seat_of(-number) is None)
    game.seats.append(Seat(-number, f"Bot {number}"))


def free_seat(game: Game, seat: Seat) -> None:
    """The seat's hand, if it has one in play, is played out by the idle move."""
    if (place := game.live_place_of(seat.member_id)) is not None:
        game.lineup[place].automatic = True
    game.seats.remove(seat)
    if seat.member_id == game.host_id:
        game.host_id = game.members[0].member_id if game.members else 0


def pass_host_role(game: Game) -> None:
    ids = [seat.member_id for seat in game.members]
    game.host_id = ids[(ids.index(game.host_id) + 1) % len(ids)]
