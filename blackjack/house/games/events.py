"""What a game's message announces. Games store these under their class names: never rename one.

None names a member, so that deleting a member's data need not look here.
"""

from msgspec import Struct

from blackjack.house.chips.refusals import BetProblem


class SatOutTwice(Struct, frozen=True, tag=True):
    problem: BetProblem | None = None  # with the last bet, if they had placed one


class MissedTwoTurns(Struct, frozen=True, tag=True): ...


class ChipsReset(Struct, frozen=True, tag=True): ...


Event = SatOutTwice | MissedTwoTurns | ChipsReset
