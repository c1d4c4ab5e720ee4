"""Every mode, by its stored name."""

from typing import TypeVar

from blackjack.house.tables.modes.casino import CasinoMode
from blackjack.house.tables.modes.solo import SoloMode
from blackjack.house.tables.modes.versus import VersusMode
from blackjack.house.tables.table import TableMode

M = TypeVar("M", bound=TableMode)

# Those that members can choose, in the order in which they are offered.
MODES: dict[str, TableMode] = {mode.name: mode for mode in (SoloMode(), VersusMode(), CasinoMode())}

MODE_FOR_A_BET = MODES[CasinoMode.name]  # what `/blackjack bet:` means by itself

_REGISTERED: dict[str, TableMode] = {}


def register(mode: M) -> M:
    """Add a mode whose tables are opened by another part of the house, and not by members."""
    _REGISTERED[mode.name] = mode
    return mode


def mode_named(name: str) -> TableMode:
    return MODES.get(name) or _REGISTERED[name]
