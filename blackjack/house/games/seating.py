"""Sitting down, getting up, and being ready for the next casino round."""

from blackjack.house.chips import bank
from blackjack.house.chips.bets import check_bet
from blackjack.house.games import persistence, play, roster
from blackjack.house.games.game import Game, Seat
from blackjack.house.refusal import Refusal
from blackjack.house.transaction import Member, Transaction
from blackjack.store import games


def seated_game(tx: Transaction, channel_id: int, member_id: int) -> Game | None:
    return persistence.load_if_readable(tx, games.seated_at(tx.db, channel_id, member_id))


def sit_down(tx: Transaction, game: Game, member: Member) -> Seat:
    """Seat a member, moving them from any other game in the channel."""
    seat = roster.add_member(game, member)
    if other := seated_game(tx, game.channel_id, member.id):
        if other.live_place_of(member.id) is not None:
            raise Refusal("Finish your hand in this channel first: `/blackjack` brings it back.")
        get_up(tx, other, member.id)
        persistence.save(tx, other)
    bank.account_of(tx, member)  # every stored name has an account, by which it can be erased
    return seat


def get_up(tx: Transaction, game: Game, member_id: int) -> None:
    if seat := game.seat_of(member_id):
        roster.free_seat(game, seat)
        play.after_seat_change(tx, game)


def get_ready(tx: Transaction, game: Game, seat: Seat, bet: int) -> None:
    """Nothing is staked until the deal, which checks the bet again."""
    if game.closing or seat.removed:
        raise Refusal("Your seat here ends with this round. Open a table of your own after it.")
    check_bet(bet, bank.account_of(tx, seat.member).balance, game.options)
    seat.bet, seat.ready, seat.sit_out_reason = bet, True, ""
    if not game.in_play:
        play.after_seat_change(tx, game)
