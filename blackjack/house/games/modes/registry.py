"""The modes that members can choose, in the order in which they are offered."""

from blackjack.house.games.modes.base import GameMode
from blackjack.house.games.modes.casino import CasinoMode
from blackjack.house.games.modes.solo import SoloMode
from blackjack.house.games.modes.table import TableMode

MODES: dict[str, GameMode] = {mode.name: mode for mode in (SoloMode(), TableMode(), CasinoMode())}

MODE_FOR_A_BET = MODES[CasinoMode.name]  # what `/blackjack bet:` means by itself
