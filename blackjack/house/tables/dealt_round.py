"""The round that is on a table."""

from dataclasses import dataclass

from blackjack.engine.record import Record
from blackjack.engine.round import Move, Round
from blackjack.house.tables.players import Player


@dataclass
class DealtRound:
    """A table's latest round. A place is a position in its `lineup`."""

    id: int
    record: Record
    state: Round  # the record, replayed
    lineup: list[Player]
    simulated: bool = False

    @property
    def has_stakes(self) -> bool:
        return any(self.record.stakes)

    @property
    def is_insuring(self) -> bool:
        return any(Move.DECLINE in self.state.legal_moves(place) for place in self.state.waiting)

    def open_moves(self, place: int) -> tuple[Move, ...]:
        """The moves that a place can choose from, on its turn or ahead of it."""
        return self.state.legal_moves(place) or self.state.early_moves(place)

    def place_of(self, member_id: int) -> int | None:
        """The place at which the member plays a hand of their own, if any."""
        for place, player in enumerate(self.lineup):
            if player.member_id == member_id and not player.automatic:
                return place
        return None
