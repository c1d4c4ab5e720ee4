"""A tournament, and its stages. `stages.py` moves it from one to the next.

    SIGN_UP --> QUALIFIER --> LAST_HANDS --> COUNTING --> FINAL --> OVER
       |                                                    ^
       +--------------- with four or fewer -----------------+

From any stage it can also be called off, which is OVER with another `Ending`.
"""

from dataclasses import dataclass
from enum import StrEnum

from blackjack.house.live.clock import Allowance, IfUnseen, Wait, watched
from blackjack.house.live.message import LiveMessage
from blackjack.house.options import Options

TOURNAMENT = "tournament"  # the mode of its live message

MIN_ENTRANTS, MAX_ENTRANTS = 2, 200
SECONDS_A_ROUND = 45  # of the qualifier
SECONDS_BETWEEN_EDITS = 5  # as its message changes with every round at every table
LAST_HANDS_SECONDS = 30
POST_CHECK_SECONDS = 60  # then a series looks whether its sign-up could be posted
STEP_SECONDS = 1  # for work that is done in batches
FINAL_CHECK_SECONDS = 600  # then it looks whether the final's table is still there


class Stage(StrEnum):
    """How far a tournament has got. The values are stored, as are those of `Ending`."""

    SIGN_UP = "sign-up"
    QUALIFIER = "qualifier"
    LAST_HANDS = "last hands"  # those in play at the bell are finished
    COUNTING = "counting"  # the tables close, and the coach grades their hands
    FINAL = "final"
    OVER = "over"


class Ending(StrEnum):
    WON = "won"
    CANCELLED = "cancelled"
    TOO_FEW = "too few"
    TOO_FEW_PLAYED = "too few played"
    BROKE_TOGETHER = "broke together"  # the last finalists, from equal stacks
    MISSED = "missed"  # the bot was down at its fixed hour
    OUT_OF_REACH = "out of reach"


@dataclass
class Tournament:
    message: LiveMessage
    options: Options  # the server's, until the start fixes them
    opener_id: int | None  # an account's
    rounds: int
    sign_up_seconds: int
    prize: int = 0
    by_moderator: bool = False  # it was opened
    starts_at: float | None = None  # if the hour is fixed
    series_id: int | None = None
    stage: Stage = Stage.SIGN_UP
    ending: Ending | None = None
    canceller_id: int | None = None  # an account's
    steps: int = 0  # taken in this stage, by one that takes several

    @property
    def id(self) -> int:
        return self.message.game_id

    @property
    def qualifier(self) -> str:
        """The name of the qualifier's wallet. Entrants are in it from the sign-up."""
        return wallet_of(Stage.QUALIFIER, self.id)

    @property
    def final(self) -> str:
        """The name of the final's wallet."""
        return wallet_of(Stage.FINAL, self.id)

    @property
    def current_wallet(self) -> str:
        """The wallet of those who are still in the running."""
        is_past_qualifier = self.stage is Stage.FINAL or self.ending is Ending.WON
        return self.final if is_past_qualifier else self.qualifier

    def allowance(self, now: float) -> Allowance:
        """The time for this stage. Where members must act, it runs only while they can."""
        wait = Wait(self.stage)
        match self.stage:
            case Stage.SIGN_UP if self.starts_at:
                seconds = self.starts_at - now
                early = (
                    POST_CHECK_SECONDS if self.series_id and seconds > POST_CHECK_SECONDS else None
                )
                return Allowance(wait, seconds, early, if_unseen=IfUnseen.RUN_ON)
            case Stage.SIGN_UP:
                return Allowance(
                    wait, self.sign_up_seconds, checks_message=True, if_unseen=IfUnseen.KEEP_TIME
                )
            case Stage.QUALIFIER:
                return watched(wait, self.rounds * SECONDS_A_ROUND, summons=True)
            case Stage.LAST_HANDS:
                return watched(wait, LAST_HANDS_SECONDS)
            case Stage.FINAL:
                return Allowance(wait, FINAL_CHECK_SECONDS, if_unseen=IfUnseen.RUN_ON)
        return Allowance(wait, STEP_SECONDS, if_unseen=IfUnseen.RUN_ON)


def wallet_of(stage: Stage, tournament_id: int) -> str:
    return f"{stage} {tournament_id}"


def tournament_id_of(wallet: str) -> int:
    return int(wallet.split()[-1])
