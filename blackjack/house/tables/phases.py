"""The phases of a table, and every way from one to another.

    LOBBY --deal--> PLAYING --settle--> BETWEEN --deal--> PLAYING ...
      |                |                   |
    close            close               close
      |                v                   |
      |           LAST_ROUND               |
      |                |                   |
      |              settle                |
      |                v                   |
      +------------> CLOSED <--------------+

A round that has been dealt is always settled, so closing a table mid-round only makes that round
its last. A round that is over with the deal, such as a lone blackjack, passes through PLAYING
within one transaction. BETWEEN is cleared, back to LOBBY, once all the last round's players have
gone. Nothing leaves CLOSED: the table is kept until its message says so.
"""

from enum import Enum, StrEnum, auto


class Phase(StrEnum):
    """Where a table is in its life. The values are stored."""

    LOBBY = "lobby"
    PLAYING = "playing"
    LAST_ROUND = "last round"
    BETWEEN = "between"
    CLOSED = "closed"

    @property
    def in_play(self) -> bool:
        return self in (Phase.PLAYING, Phase.LAST_ROUND)

    @property
    def is_ending(self) -> bool:
        return self in (Phase.LAST_ROUND, Phase.CLOSED)

    @property
    def can_deal(self) -> bool:
        return (self, Change.DEAL) in _TRANSITIONS

    def after(self, change: "Change") -> "Phase":
        """The next phase. Raises `KeyError` for a change that this one does not allow."""
        return _TRANSITIONS[self, change]


class Change(Enum):
    DEAL = auto()
    SETTLE = auto()
    CLEAR = auto()
    CLOSE = auto()


_TRANSITIONS = {
    (Phase.LOBBY, Change.DEAL): Phase.PLAYING,
    (Phase.LOBBY, Change.CLOSE): Phase.CLOSED,
    (Phase.PLAYING, Change.SETTLE): Phase.BETWEEN,
    (Phase.PLAYING, Change.CLOSE): Phase.LAST_ROUND,
    (Phase.LAST_ROUND, Change.SETTLE): Phase.CLOSED,
    (Phase.LAST_ROUND, Change.CLOSE): Phase.LAST_ROUND,
    (Phase.BETWEEN, Change.DEAL): Phase.PLAYING,
    (Phase.BETWEEN, Change.CLEAR): Phase.LOBBY,
    (Phase.BETWEEN, Change.CLOSE): Phase.CLOSED,
    (Phase.CLOSED, Change.CLOSE): Phase.CLOSED,
}
