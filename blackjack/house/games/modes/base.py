"""What a mode decides. The defaults are those of a shared game without chips."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import ClassVar, NamedTuple

from blackjack.engine.round import HIT_OR_STAY, Mode, Move
from blackjack.engine.rules import Rules
from blackjack.house.chips.wallet import ServerChips, Wallet
from blackjack.house.games import actions, play
from blackjack.house.games.actions import Action
from blackjack.house.games.deadlines import Allowance
from blackjack.house.games.game import DealtRound, Game, Seat
from blackjack.house.games.tournament import Contest, Tournament
from blackjack.house.options import Options
from blackjack.house.transaction import Transaction


class Stake(NamedTuple):
    seat: Seat
    amount: int = 0
    is_absent: bool = False  # so the idle move plays the hand at once


class GameMode(ABC):
    """One object serves every game of its mode, so it holds no state.

    The lists of actions both light a game's buttons and validate their presses.
    """

    name: ClassVar[str]  # the value of `/blackjack mode:`, and stored: never change one
    engine: ClassVar[Mode]  # whose rules its rounds are played by
    moves: ClassVar[tuple[Move, ...]] = HIT_OR_STAY  # the buttons on a turn, in order
    is_shared: ClassVar[bool] = True  # others can take a seat
    joins_by_command: ClassVar[bool] = False  # `/blackjack` takes any free seat in the channel
    is_graded: ClassVar[bool] = True  # the coach names a best move, and reviews the round
    keeps_score: ClassVar[bool] = False  # the seats' wins are shown
    takes_bets: ClassVar[bool] = False
    uses_server_chips: ClassVar[bool] = False  # so it needs a server, and a reset ends its rounds
    stands_alone: ClassVar[bool] = (
        True  # or else a tournament seats its players and keeps its score
    )
    frees_idle_seats: ClassVar[bool] = True

    def __repr__(self) -> str:
        return self.name

    @property
    def has_private_rounds(self) -> bool:
        """Neither another member nor the audit needs them, so they go with their player's data."""
        return not (self.is_shared or self.takes_bets)

    def wallet(self, tx: Transaction, tournament: Tournament | None) -> Wallet:
        return ServerChips(tx)

    def options(self, tx: Transaction, game: Game) -> Options:
        """A round keeps those that it was dealt under, but for the limits on the next bet."""
        if game.phase.in_play and game.options != tx.options:  # equal ones need no copy
            return replace(game.options, min_bet=tx.options.min_bet, max_bet=tx.options.max_bet)
        return tx.options

    @abstractmethod
    def lobby_actions(self, game: Game) -> list[Action]:
        """What can start the next round."""

    def seat_actions(self, game: Game) -> list[Action]:
        """What is on offer for taking a seat, in any phase."""
        return [self.join(game)] if game.has_free_seat else []

    def join(self, game: Game) -> actions.Join:
        return actions.Join(game.options.min_bet if self.takes_bets else 0)

    def accepts(self, game: Game, action: Action) -> bool:
        """Whether a press between rounds is for this lobby, even if it must then be refused."""
        return action in self.lobby_actions(game)

    def host_actions(self, game: Game) -> list[Action]:
        """What the host or a moderator may do at any time."""
        if not game.is_shared:
            return []
        removals = (actions.Remove(seat.member_id) for seat in game.seats)
        return [*removals, actions.Unlock() if game.locked else actions.Lock(), actions.Close()]

    def open(self, tx: Transaction, game: Game, seat: Seat) -> None:  # noqa: B027
        """Follow `/blackjack` without a bet, once its member is seated."""

    def play_again(
        self, tx: Transaction, game: Game, seat: Seat, action: actions.PlayAgain
    ) -> None:
        play.deal(tx, game)

    def stakes(self, tx: Transaction, game: Game) -> list[Stake]:
        """Who is dealt into the next round, and for what. With nobody, there is no deal."""
        return [Stake(seat) for seat in game.seats]

    def rules(self, game: Game) -> Rules | None:
        """The rules of the next round, for an engine that has a choice of them."""
        return None

    def counts(self, played: DealtRound) -> bool:
        """Whether the round goes into its players' stats."""
        return True

    def after_round(self, tx: Transaction, game: Game) -> None:
        game.options = self.options(tx, game)

    def allowance(self, game: Game) -> Allowance | None:
        """What the game waits for and how long, where that differs from the usual."""
        return None

    def contest(self, tx: Transaction, game: Game) -> Contest | None:
        return None
