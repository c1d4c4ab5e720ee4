"""`mode:solo`."""

from blackjack.engine.round import Mode
from blackjack.house.tables.actions import Action, PlayAgain
from blackjack.house.tables.table import Table, TableMode


class SoloMode(TableMode):
    """One member against the dealer."""

    name = "solo"
    engine = Mode.SOLO
    is_shared = False
    deals_at_once = True

    def lobby_actions(self, table: Table) -> list[Action]:
        return [PlayAgain()]
