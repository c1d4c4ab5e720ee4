"""A table, and what its mode decides. Each refers to the other, so they share a file."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import ClassVar, NamedTuple

from blackjack.engine.round import HIT_OR_STAY, MAX_SEATS, Mode, Move, Result
from blackjack.engine.rules import Rules
from blackjack.engine.view import SeatView
from blackjack.house.chips.refusals import BetProblem
from blackjack.house.chips.wallet import ServerChips, Wallet
from blackjack.house.live.clock import Allowance
from blackjack.house.live.message import LiveMessage
from blackjack.house.options import Options
from blackjack.house.refusal import Refusal
from blackjack.house.tables import actions, results
from blackjack.house.tables.actions import Action
from blackjack.house.tables.dealt_round import DealtRound
from blackjack.house.tables.events import MAX_EVENTS, Event, reference_to
from blackjack.house.tables.phases import Change, Phase
from blackjack.house.tables.players import Seat
from blackjack.house.tables.refusals import CannotJoin, SomeoneElsesGame
from blackjack.house.transaction import Member, Transaction
from blackjack.values.play import Play
from blackjack.values.totals import Totals


@dataclass
class Table:
    message: LiveMessage
    mode: "TableMode"
    wallet: Wallet
    options: Options  # fixed for the length of a round, but for the limits on the next bet
    phase: Phase = Phase.LOBBY
    seats: list[Seat] = field(default_factory=list)
    host_id: int = 0
    locked: bool = False
    barred: list[int] = field(default_factory=list)  # the accounts of those who were removed
    events: list[Event] = field(default_factory=list)
    next_seed: str = field(default="", repr=False)  # once a member has seen its commitment
    round_number: int = 0
    round: DealtRound | None = None
    stored_seats: frozenset[int] = frozenset()  # the members whom the database lists here

    @property
    def id(self) -> int:
        return self.message.game_id

    @property
    def live_round(self) -> DealtRound | None:
        return self.round if self.phase.in_play else None

    @property
    def members(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.is_bot]

    @property
    def is_shared(self) -> bool:
        return self.mode.is_shared and not self.message.is_private

    @property
    def all_have_decided(self) -> bool:
        """Whether somebody is ready for the next deal, and nobody is left to wait for."""
        return any(seat.ready for seat in self.seats) and not self.undecided

    @property
    def undecided(self) -> list[Seat]:
        """The seats that the next deal waits for."""
        return [s for s in self.seats if not (s.ready or s.sitting_out or self.is_broke(s))]

    @property
    def has_room_for_a_bot(self) -> bool:
        return len(self.seats) < MAX_SEATS

    @property
    def has_free_seat(self) -> bool:
        return self.why_no_seat() is None

    def why_no_seat(self) -> Refusal | None:
        """The reason that no further member can sit down, if there is one. A bot gives way."""
        if self.members and not self.is_shared:
            return self.mode.refusal_for_others()
        if self.phase is Phase.LAST_ROUND:
            return CannotJoin("closing")
        if self.locked:
            return CannotJoin("locked")
        return CannotJoin("full") if len(self.members) >= MAX_SEATS else None

    def advance(self, change: Change) -> None:
        self.phase = self.phase.after(change)

    def seat_of(self, member_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.member_id == member_id), None)

    def is_broke(self, seat: Seat) -> bool:
        return self.mode.takes_bets and self.wallet.balance(seat.member) < self.options.min_bet

    def goes_on_for(self, seat: Seat) -> bool:
        """Whether the seat will be there for another round."""
        return not (seat.removed or self.phase.is_ending)

    def has_live_hand(self, member_id: int) -> bool:
        return self.live_round is not None and self.live_round.place_of(member_id) is not None

    def announce(
        self,
        tx: Transaction,
        kind: str,
        who: Member | None = None,
        *,
        by: Member | None = None,
        amount: int = 0,
        problem: BetProblem | None = None,
    ) -> None:
        """Add an event to those that the table's message tells, in place of its like."""
        event = Event(kind, tx.now, reference_to(tx, who), reference_to(tx, by), amount, problem)
        others = (each for each in self.events if (each.what, each.who) != (kind, event.who))
        self.events = [*others, event][-MAX_EVENTS:]


class Stake(NamedTuple):
    seat: Seat
    amount: int = 0
    is_absent: bool = False  # so the idle move plays the hand at once


class TableMode(ABC):
    """What differs between tables. The defaults are those of a shared table without chips.

    One object serves every table of its mode, so it holds no state. Its lists of actions both
    light a table's buttons and validate their presses.
    """

    name: ClassVar[str]  # stored, and the value of `/blackjack mode:`
    engine: ClassVar[Mode]  # whose rules its rounds are played by
    moves: ClassVar[tuple[Move, ...]] = HIT_OR_STAY  # the buttons on a turn, in order
    is_shared: ClassVar[bool] = True  # others can take a seat
    deals_at_once: ClassVar[bool] = False  # `/blackjack` deals, with no lobby
    # `/blackjack` brings such a table back, so a member can sit at only one in a channel.
    is_found_by_command: ClassVar[bool] = True
    is_graded: ClassVar[bool] = True  # the coach names a best move, and reviews the round
    takes_bets: ClassVar[bool] = False
    uses_server_chips: ClassVar[bool] = False  # so it needs a server, and a reset ends its rounds
    frees_idle_seats: ClassVar[bool] = True  # or else they are dealt in, and played for
    teaches: ClassVar[bool] = True  # its grades feed members' habits and practice

    def __repr__(self) -> str:
        return self.name

    @property
    def is_personal(self) -> bool:
        """Whether its rounds concern one member alone, and no chips."""
        return not (self.is_shared or self.takes_bets)

    def wallet(self, tx: Transaction, name: str) -> Wallet:
        """The wallet that has this stored name."""
        return ServerChips(tx)

    def options(self, tx: Transaction, table: Table) -> Options:
        """The options in force. A round keeps its own, but for the limits on the next bet."""
        if table.phase.in_play and table.options != tx.options:  # equal ones need no copy
            return replace(table.options, min_bet=tx.options.min_bet, max_bet=tx.options.max_bet)
        return tx.options

    @abstractmethod
    def lobby_actions(self, table: Table) -> list[Action]:
        """The actions that can start the next round."""

    def joining_actions(self, table: Table) -> list[Action]:
        """The actions that take a seat, in any phase."""
        return [self.join(table)] if table.has_free_seat else []

    def seated_actions(self) -> list[Action]:
        """What a seated member may do at any time."""
        return [actions.Leave()]

    def host_actions(self, table: Table) -> list[Action]:
        """What the host or a moderator may do at any time."""
        if not table.is_shared:
            return []
        removals = (actions.Remove(seat.member_id) for seat in table.seats)
        return [*removals, actions.Unlock() if table.locked else actions.Lock(), actions.Close()]

    def join(self, table: Table) -> actions.Join:
        return actions.Join(table.options.min_bet if self.takes_bets else 0)

    def accepts(self, table: Table, action: Action) -> bool:
        """Whether a press between rounds is for this lobby, even if it must then be refused."""
        return action in self.lobby_actions(table)

    def refusal_for_others(self) -> Refusal:
        """The answer to a member without a seat, at a table that is not shared."""
        return SomeoneElsesGame()

    def refusal_when_closed(self) -> Refusal:
        return CannotJoin("closed")

    def stakes(self, tx: Transaction, table: Table) -> list[Stake]:
        """Who is dealt into the next round, and for what. With nobody, there is no deal."""
        return [Stake(seat) for seat in table.seats]

    def rules(self, table: Table) -> Rules | None:
        """The rules of the next round, for an engine that has a choice of them."""
        return None

    def allowance(self, table: Table) -> Allowance | None:
        """What the table waits for and how long, where that differs from the usual."""
        return None

    def summoned(self, tx: Transaction, table: Table) -> list[int]:
        """The members to mention, for an allowance of this mode's that summons."""
        return []

    def counts(self, played: DealtRound) -> bool:
        """Whether the round's results and grades are recorded."""
        return True

    def record_result(
        self, tx: Transaction, member: Member, result: Result, seen: SeatView
    ) -> None:
        results.record_result(tx, self.name, member, result, seen)

    def record_grade(self, tx: Transaction, play: Play, totals: Totals) -> None:
        results.record_grade(tx, play, totals)

    def after_round(self, tx: Transaction, table: Table) -> None:
        table.options = self.options(tx, table)

    def details(self, tx: Transaction, table: Table) -> object:
        """Whatever else the table's message shows in this mode."""
        return None
