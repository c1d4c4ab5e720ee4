"""A member sits in one game a channel."""

from blackjack.house.chips import exclusions
from blackjack.house.games import persistence, play, roster
from blackjack.house.games.announcing import announce
from blackjack.house.games.events import Happening
from blackjack.house.games.game import Game, Seat
from blackjack.house.games.refusals import CannotJoin, HandInPlayElsewhere
from blackjack.house.transaction import Member, Transaction
from blackjack.store.queries import games


def seated_game(tx: Transaction, channel_id: int, member_id: int) -> Game | None:
    return persistence.load_if_readable(
        tx, games.seated_at(tx.db, tx.guild_id, channel_id, member_id)
    )


def sit_down(tx: Transaction, game: Game, member: Member) -> Seat:
    """Seat a member, moving them from any other game in the channel."""
    # This also gives every stored name an account, by which it can be erased.
    if exclusions.admit(tx, member, to_chips=game.mode.takes_bets).id in game.barred:
        raise CannotJoin("removed", game.mode.name)
    seat = roster.add_member(tx, game, member)
    if other := seated_game(tx, game.channel_id, member.id):
        if other.has_live_hand(member.id):
            raise HandInPlayElsewhere
        if other.is_shared:
            announce(tx, other, Happening.MOVED_AWAY, member)
            announce(tx, game, Happening.MOVED_HERE, member)
        play.get_up(tx, other, member.id)
        persistence.save(tx, other)
    return seat


def get_up_after_the_hand(tx: Transaction, game: Game, member_id: int) -> None:
    """Free the member's seat, but let them finish a hand that is in play."""
    seat = game.seat_of(member_id)
    if seat and game.has_live_hand(member_id):
        seat.removed, seat.ready = True, False
    else:
        play.get_up(tx, game, member_id)
