"""Every mode, by its stored name."""

from collections import ChainMap

from blackjack.house.games.modes.base import GameMode
from blackjack.house.games.modes.board import BoardMode
from blackjack.house.games.modes.casino import CasinoMode
from blackjack.house.games.modes.solo import SoloMode
from blackjack.house.games.modes.table import TableMode
from blackjack.house.games.modes.tournament_tables import FinalMode, QualifierMode

# Those that members can choose, in the order in which they are offered.
MODES: dict[str, GameMode] = {mode.name: mode for mode in (SoloMode(), TableMode(), CasinoMode())}

MODE_FOR_A_BET = MODES[CasinoMode.name]  # what `/blackjack bet:` means by itself

BOARD, QUALIFIER, FINAL = BoardMode(), QualifierMode(), FinalMode()

ALL_MODES = ChainMap[str, GameMode](MODES, {mode.name: mode for mode in (BOARD, QUALIFIER, FINAL)})
