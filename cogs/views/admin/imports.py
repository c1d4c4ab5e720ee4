"""The preview of an import, and its result."""

from collections.abc import Iterator
from itertools import islice
from operator import countOf

import discord

from blackjack.house.admin.imports.files import BadRow, Balances
from blackjack.house.admin.imports.refusals import Cause

from .. import words
from ..components import button_rows, confirmation
from ..ids import Button, make_id
from ..language import Language, message
from ..names import escaped, plain

BAD_ROWS_FILE = "unusable-rows.txt"
BAD_ROWS_SHOWN = 8

_EXAMPLES = 3
_CELL_LENGTH = 30
_CAUSES = {
    Cause.NOT_AN_ID: message("this is not a member's id"),
    Cause.ROUNDED_ID: message("a spreadsheet has rounded this id; save ids as text"),
    Cause.NOT_A_NUMBER: message("this is not a number"),
    Cause.ROUNDED_NUMBER: message("a spreadsheet has rounded this number"),
    Cause.UNCLEAR_MARK: message("the mark could mean thousands or decimals"),
    Cause.NEGATIVE: message("a balance cannot be below 0"),
    Cause.TOO_LARGE: message("this is too large; use `scale`"),
    Cause.TOO_MANY_CELLS: message("this row has more cells than the header"),
    Cause.TWO_BALANCES: message("this member is listed with two balances"),
}


def preview_text(read: Balances, scale: int, language: Language) -> str:
    return "\n".join(filter(None, _preview(read, scale, language)))[: words.MAX_CONTENT]


def preview_buttons(import_id: int | None, language: Language) -> discord.ui.View:
    if import_id is None:
        return button_rows()
    return confirmation(language.say("Import"), make_id(Button.IMPORT, import_id), language)


def bad_rows_file(read: Balances, language: Language) -> bytes:
    lines = (_bad_row(row, plain(row.text[:_CELL_LENGTH]), language) for row in read.bad_rows)
    return "\n".join(lines).encode()


def running_text(language: Language) -> str:
    return language.say("Importing. This goes on even if you close it.")


def done_text(members: int, language: Language) -> str:
    done = language.counting("Imported {count} balance.", "Imported {count} balances.", members)
    return words.sentences(done, language.say("Members are ranked once they use the bot."))


def _preview(read: Balances, scale: int, language: Language) -> Iterator[str]:
    say, count = language.say, len(read.by_member)
    yield "### " + language.counting("I read {count} balance", "I read {count} balances", count)
    if count:
        yield say("Total: {amount}", amount=words.chips(sum(read.by_member.values()), language))
        yield read.column and say(
            "From the column **{name}**", name=escaped(read.column[:_CELL_LENGTH])
        )
        yield (
            say("Each is divided by {number}.", number=language.number(scale)) if scale > 1 else ""
        )
    if zeros := countOf(read.by_member.values(), 0):
        yield say("Balances of 0: {number}", number=language.number(zeros))
    for member_id, balance in islice(read.by_member.items(), _EXAMPLES):
        yield "› " + words.dotted(f"<@{member_id}>", language.chips(balance))
    if read.pages > 1:
        yield say("⚠ This is one page of {number}. Import the others too.", number=read.pages)
    if read.bad_rows:
        yield "### " + language.counting(
            "{count} row is left out", "{count} rows are left out", len(read.bad_rows)
        )
    for row in read.bad_rows[:BAD_ROWS_SHOWN]:
        yield "› " + _bad_row(row, escaped(row.text[:_CELL_LENGTH]), language)
    if count:
        yield say("Nothing has changed yet. **Import** replaces these members' balances.")


def _bad_row(row: BadRow, shown: str, language: Language) -> str:
    number = language.say("Row {number}", number=row.number)
    return words.dotted(number, row.text and shown.strip(), language.say(_CAUSES[row.cause]))
