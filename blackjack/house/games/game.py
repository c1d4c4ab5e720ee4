"""A game: the seats around one message, and the round on its table.

Stored data depends on the field names of each `Struct` here: add to them, with defaults.
"""

import secrets
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from msgspec import Struct

from blackjack.engine.record import Record
from blackjack.engine.round import MAX_SEATS, Move, Round
from blackjack.house.chips.wallet import Wallet
from blackjack.house.games.clock import Clock
from blackjack.house.games.events import Event
from blackjack.house.games.phases import Change, Phase
from blackjack.house.games.posts import GameMessage
from blackjack.house.games.tournament import Tournament
from blackjack.house.options import Options
from blackjack.house.transaction import Member

if TYPE_CHECKING:
    from blackjack.house.games.modes.base import GameMode

ERASED_ID = 0  # stands for a member who has had their data deleted; bots have ids below it


def new_id() -> int:
    """Random, so that buttons from before a restored backup can never name somebody's new game."""
    return secrets.randbits(62)


class Seat(Struct, omit_defaults=True):
    """A place at the table, which lasts from round to round."""

    member_id: int
    name: str = ""  # empty for a bot
    wins: int = 0
    bet: int = 0
    ready: bool = False
    ready_since: float = 0.0  # or since the last round ended, if that is later
    missed_turns: int = 0
    sat_out: int = 0
    sitting_out: bool = False  # by choice, so that nobody waits for their bet
    removed: bool = False  # goes when the round ends
    pressed_at: float = 0.0
    rebet_at: float = 0.0  # their last press of Play again, or of a button beside it
    phrase: str = ""  # its digest, for the next shuffle

    @property
    def is_bot(self) -> bool:
        return self.member_id < ERASED_ID

    @property
    def member(self) -> Member:
        return Member(self.member_id, self.name)


class Entrant(Struct, omit_defaults=True):
    """Who was dealt into a round. This stays as it was when the seats change."""

    member_id: int
    name: str = ""  # empty for a bot, or an erased member
    automatic: bool = False  # a bot, or a member who has left
    balance: int | None = None  # after the payout
    capped: int = 0
    has_hint: bool = False  # for the decision that is theirs now

    @property
    def is_member(self) -> bool:
        return self.member_id > ERASED_ID

    @property
    def member(self) -> Member:
        return Member(self.member_id, self.name)


@dataclass
class DealtRound:
    """A game's latest round. A place is a position in its `lineup`."""

    id: int
    record: Record
    state: Round  # the record, replayed
    lineup: list[Entrant]
    simulated: bool = False

    @property
    def has_stakes(self) -> bool:
        return any(self.record.stakes)

    @property
    def is_insuring(self) -> bool:
        return any(Move.DECLINE in self.state.legal_moves(place) for place in self.state.waiting)

    def place_of(self, member_id: int) -> int | None:
        """Where the member plays a hand of their own."""
        for place, entrant in enumerate(self.lineup):
            if entrant.member_id == member_id and not entrant.automatic:
                return place
        return None


@dataclass
class Game:
    id: int
    channel_id: int
    mode: "GameMode"
    wallet: Wallet
    options: Options  # fixed for the length of a round, but for the limits on the next bet
    phase: Phase = Phase.LOBBY
    seats: list[Seat] = field(default_factory=list)
    host_id: int = 0
    locked: bool = False
    barred: list[int] = field(default_factory=list)  # the accounts of those who were removed
    is_private: bool = False  # its message is shown to its one member alone
    is_a_guest: bool = False  # of a channel where only a member has installed the app
    locale: str = ""  # its opener's, as Discord names it
    events: list[Event] = field(default_factory=list)
    next_seed: str = field(default="", repr=False)  # once a member has seen its commitment
    round_number: int = 0
    round: DealtRound | None = None
    clock: Clock = field(default_factory=Clock)
    message: GameMessage = field(default_factory=GameMessage)
    tournament: Tournament | None = None
    version: int = 0  # counts the changes that its message is to show

    @property
    def live_round(self) -> DealtRound | None:
        return self.round if self.phase.in_play else None

    @property
    def is_a_board(self) -> bool:
        return self.tournament is not None and self.tournament.id == self.id

    @property
    def its_tournament(self) -> Tournament:
        """For the modes of a tournament, whose games all have one."""
        if self.tournament is None:
            raise LookupError(f"game {self.id} is part of no tournament")
        return self.tournament

    @property
    def members(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.is_bot]

    @property
    def is_shared(self) -> bool:
        return self.mode.is_shared and not self.is_private

    @property
    def all_have_decided(self) -> bool:
        """Whether somebody is ready for the next deal, and nobody is left to wait for."""
        return any(seat.ready for seat in self.seats) and not self.undecided

    @property
    def undecided(self) -> list[Seat]:
        return [seat for seat in self.seats if not (seat.ready or seat.sitting_out)]

    @property
    def newcomers(self) -> list[Seat]:
        """The seats that had no hand in the latest round, and are not ready for the next."""
        dealt_in = {entrant.member_id for entrant in self.round.lineup} if self.round else set()
        return [s for s in self.seats if not (s.ready or s.removed or s.member_id in dealt_in)]

    @property
    def is_full(self) -> bool:
        return len(self.seats) >= MAX_SEATS

    @property
    def has_free_seat(self) -> bool:
        """A bot's seat counts as free."""
        is_open = self.is_shared and not self.locked and self.phase is not Phase.LAST_ROUND
        return is_open and len(self.members) < MAX_SEATS

    @property
    def spoken(self) -> str:
        """The locale of its message. A server's language is for what is public."""
        return self.locale if self.is_private else self.options.language or self.locale

    @property
    def has_channel(self) -> bool:
        """Whether its message can be reached other than by a token."""
        return not (self.is_private or self.is_a_guest)

    def become_private(self) -> bool:
        """Follow Discord, which can force a guest's reply to be private. Not if others play."""
        self.is_private |= self.is_a_guest and len(self.members) == 1
        return self.is_private

    def advance(self, change: Change) -> None:
        self.phase = self.phase.after(change)

    def seat_of(self, member_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.member_id == member_id), None)

    def has_live_hand(self, member_id: int) -> bool:
        return self.live_round is not None and self.live_round.place_of(member_id) is not None
