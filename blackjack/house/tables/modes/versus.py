"""`mode:table`."""

from blackjack.engine.round import Mode
from blackjack.house.tables.actions import Action, AddBot, PlayAgain, Simulate, Start
from blackjack.house.tables.dealt_round import DealtRound
from blackjack.house.tables.table import Table, TableMode


class VersusMode(TableMode):
    """Members and bots against each other. The host starts the first round."""

    name = "table"
    engine = Mode.TABLE
    is_graded = False  # the best move depends on what the others do

    def lobby_actions(self, table: Table) -> list[Action]:
        starts: list[Action] = [PlayAgain() if table.round else Start(), Simulate()]
        bots = len(table.seats) - len(table.members)
        return [*starts, AddBot(bots)] if table.has_room_for_a_bot else starts

    def counts(self, played: DealtRound) -> bool:
        return len(played.lineup) > 1  # a table of one is practice
