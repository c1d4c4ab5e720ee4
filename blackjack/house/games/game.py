"""A game: the seats around one message, and the round on its table."""

from dataclasses import dataclass, field
from enum import Enum, auto

from blackjack.engine.record import Record
from blackjack.engine.round import MAX_SEATS, Mode, Round
from blackjack.engine.shuffle import new_seed
from blackjack.house.options import Options
from blackjack.house.transaction import Member


class Phase(Enum):
    LOBBY = auto()  # nothing has been dealt yet
    PLAYING = auto()
    BETWEEN = auto()
    CLOSED = auto()


@dataclass
class Seat:
    """A place at the table, which lasts from round to round. Bots have ids below zero."""

    member_id: int
    name: str
    wins: int = 0
    bet: int = 0
    ready: bool = False
    missed_turns: int = 0
    sat_out: int = 0
    sit_out_reason: str = ""
    removed: bool = False  # goes when the round ends
    pressed_at: float = 0.0
    phrase: str = ""  # its digest, for the next shuffle

    @property
    def is_bot(self) -> bool:
        return self.member_id < 0

    @property
    def member(self) -> Member:
        return Member(self.member_id, self.name)


@dataclass
class Entrant:
    """Who was dealt into a round. This stays as it was when the seats change."""

    member_id: int
    name: str
    automatic: bool = False  # a bot, or a member who has left
    balance: int | None = None  # after the payout
    capped: int = 0


@dataclass
class Game:
    id: int
    channel_id: int
    mode: Mode
    options: Options  # fixed for the length of a round
    seats: list[Seat] = field(default_factory=list)
    host_id: int = 0
    locked: bool = False
    closing: bool = False
    closed: bool = False
    notice: str = ""  # names nobody, so that deleting a member's data need not look here
    next_seed: str = field(default_factory=lambda: new_seed().hex(), repr=False)

    round_number: int = 0
    round_id: int | None = None
    record: Record | None = None
    round: Round | None = None
    lineup: list[Entrant] = field(default_factory=list)
    simulated: bool = False

    waiting_for: str = ""
    deadline: float = 0.0
    remind_at: float | None = None
    downtime: float = 0.0
    reminder_id: int | None = None
    reminded: bool = False  # about the present turn

    version: int = 0
    message_id: int | None = None
    reachable: bool = True
    may_attach: bool = True
    neighbour_id: int | None = None  # the message of another table with a free seat

    stored_members: frozenset[int] = frozenset()

    @property
    def in_play(self) -> bool:
        return self.round is not None and bool(self.round.waiting)

    @property
    def phase(self) -> Phase:
        if self.closed:
            return Phase.CLOSED
        if self.round is None:
            return Phase.LOBBY
        return Phase.PLAYING if self.round.waiting else Phase.BETWEEN

    @property
    def for_chips(self) -> bool:
        return self.mode is Mode.CASINO

    @property
    def members(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.is_bot]

    @property
    def has_free_seat(self) -> bool:
        """A bot's seat counts as free."""
        is_open = self.mode is not Mode.SOLO and not (self.locked or self.closing)
        return is_open and len(self.members) < MAX_SEATS

    def seat_of(self, member_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.member_id == member_id), None)

    def live_place_of(self, member_id: int) -> int | None:
        """Where in the lineup the member is playing a round that has not ended."""
        if self.in_play:
            for place, entrant in enumerate(self.lineup):
                if entrant.member_id == member_id and not entrant.automatic:
                    return place
        return None
