"""A tournament, and its stages. `stages.py` moves it from one to the next.

    SIGN_UP --> QUALIFIER --> COUNTING --> FINAL --> OVER
       |                                     ^
       +------- with four or fewer ----------+

From any stage it can also be called off, which is OVER with another `Ending`.
"""

from dataclasses import dataclass
from enum import StrEnum

from blackjack.house.live.clock import Allowance, IfUnseen, Wait
from blackjack.house.live.message import LiveMessage
from blackjack.house.options import Options

TOURNAMENT = "tournament"  # the mode of its live message

MIN_ENTRANTS, MAX_ENTRANTS = 2, 200
SECONDS_A_ROUND = 45  # of the qualifier
SECONDS_BETWEEN_EDITS = 5  # as its message changes with every round at every table
STEP_SECONDS = 1  # for work that is done in batches
FINAL_CHECK_SECONDS = 600  # then it looks whether the final's table is still there


class Stage(StrEnum):
    """How far a tournament has got. The values are stored, as are those of `Ending`."""

    SIGN_UP = "sign-up"
    QUALIFIER = "qualifier"
    COUNTING = "counting"  # the last hands end, and the coach grades them
    FINAL = "final"
    OVER = "over"


class Ending(StrEnum):
    WON = "won"
    CANCELLED = "cancelled"
    TOO_FEW = "too few"
    NOBODY_PLAYED = "nobody played"
    OUT_OF_REACH = "out of reach"


@dataclass
class Tournament:
    message: LiveMessage
    options: Options  # the server's, until the start fixes them
    opener_id: int | None  # an account's
    rounds: int
    sign_up_seconds: int
    prize: int = 0
    stage: Stage = Stage.SIGN_UP
    ending: Ending | None = None
    steps: int = 0  # taken in this stage, by one that takes several

    @property
    def id(self) -> int:
        return self.message.game_id

    @property
    def qualifier(self) -> str:
        """The name of the qualifier's wallet. Entrants are in it from the sign-up."""
        return f"{Stage.QUALIFIER} {self.id}"

    @property
    def final(self) -> str:
        """The name of the final's wallet."""
        return f"{Stage.FINAL} {self.id}"

    @property
    def current_wallet(self) -> str:
        """The wallet of those who are still in the running."""
        is_past_qualifier = self.stage is Stage.FINAL or self.ending is Ending.WON
        return self.final if is_past_qualifier else self.qualifier

    @property
    def allowance(self) -> Allowance:
        """The time for this stage. Where members must act, it runs only while they can."""
        wait = Wait(self.stage)
        match self.stage:
            case Stage.SIGN_UP:
                return Allowance(wait, self.sign_up_seconds, if_unseen=IfUnseen.KEEP_TIME)
            case Stage.QUALIFIER:
                return Allowance(wait, self.rounds * SECONDS_A_ROUND, if_unseen=IfUnseen.KEEP_TIME)
            case Stage.FINAL:
                return Allowance(wait, FINAL_CHECK_SECONDS, if_unseen=IfUnseen.RUN_ON)
        return Allowance(wait, STEP_SECONDS, if_unseen=IfUnseen.RUN_ON)


def tournament_id_of(wallet: str) -> int:
    return int(wallet.split()[-1])
