"""Who sits at a table, and who was dealt into its round. Both are stored as JSON."""

from msgspec import Struct

from blackjack.engine.round import Move
from blackjack.house.transaction import Member

ERASED_ID = 0  # stands for a member who has had their data deleted; bots have ids below it


class Seat(Struct, omit_defaults=True):
    """A place at the table, which lasts from round to round."""

    member_id: int
    name: str = ""  # empty for a bot
    rounds: int = 0  # of this sitting, and how they went:
    wins: int = 0
    run: int = 0  # the latest wins in a row
    net: int = 0
    bet: int = 0
    ready: bool = False
    ready_since: float = 0.0  # or since the last round ended, if that is later
    missed_turns: int = 0
    sat_out: int = 0
    sitting_out: bool = False  # by choice, so that nobody waits for their bet
    removed: bool = False  # goes when the round ends
    pressed_at: float = 0.0
    phrase: str = ""  # its digest, for the next shuffle

    @property
    def is_bot(self) -> bool:
        return self.member_id < ERASED_ID

    @property
    def member(self) -> Member:
        return Member(self.member_id, self.name)

    def add_result(self, sign: int, net: int) -> None:
        self.rounds, self.net = self.rounds + 1, self.net + net
        self.wins, self.run = (self.wins + 1, self.run + 1) if sign > 0 else (self.wins, 0)


class Player(Struct, omit_defaults=True):
    """Who was dealt into a round. This stays as it was when the seats change."""

    member_id: int
    name: str = ""  # empty for a bot, or an erased member
    automatic: bool = False  # a bot, or a member who has left
    balance: int | None = None  # after the payout
    capped: int = 0
    has_hint: bool = False  # for the decision that is theirs now
    early_move: Move | None = None  # to be played when their turn comes
    chose_at: int | None = None  # the decision that they saw as they chose their first move

    @property
    def is_member(self) -> bool:
        return self.member_id > ERASED_ID

    @property
    def member(self) -> Member:
        return Member(self.member_id, self.name)
