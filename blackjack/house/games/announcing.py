"""Adding to a game's events, and letting old ones go."""

from blackjack.house.chips import bank
from blackjack.house.chips.refusals import BetProblem
from blackjack.house.games.events import MAX_EVENTS, Event, Happening
from blackjack.house.games.game import ERASED_ID, Game
from blackjack.house.transaction import Member, Transaction


def announce(
    tx: Transaction,
    game: Game,
    what: Happening,
    who: Member | None = None,
    *,
    by: Member | None = None,
    amount: int = 0,
    problem: BetProblem | None = None,
) -> None:
    event = Event(what, tx.now, _reference(tx, who), _reference(tx, by), amount, problem)
    game.events = [*game.events, event][-MAX_EVENTS:]


def forget_departure(tx: Transaction, game: Game, member: Member) -> None:
    """For a member who is back, beside whose seat it would make no sense."""
    gone = (Happening.LEFT, Happening.MOVED_AWAY)
    who = _reference(tx, member)
    game.events = [event for event in game.events if event.who != who or event.what not in gone]


def keep_recent(tx: Transaction, game: Game, seconds: float) -> None:
    game.events = [event for event in game.events if tx.now - event.at < seconds]


def _reference(tx: Transaction, member: Member | None) -> int:
    if member is None:
        return 0
    return member.id if member.id <= ERASED_ID else bank.account_as_named(tx, member).id
