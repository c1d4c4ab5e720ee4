"""What to call the players at a table."""

from blackjack.house.tables.snapshot import TableSnapshot

from ..language import Language
from ..names import Names

SHORT_NAME = 12  # about what a full table, or a seat's line on a phone, has room for


def names_at(table: TableSnapshot, language: Language) -> Names:
    return Names([*(table.round.lineup if table.round else ()), *table.seats], language)
