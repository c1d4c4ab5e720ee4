"""The commitment to a table's next shuffle, and members' phrases for it."""

from typing import NamedTuple

from blackjack.engine.shuffle import commitment, new_seed, phrase_digest
from blackjack.house.tables import join_and_leave, refusals, storage
from blackjack.house.tables.table import Table
from blackjack.house.transaction import Member, Transaction

MAX_PHRASE_LENGTH = 100


class NextShuffle(NamedTuple):
    mode: str
    commitment: str
    phrase: str  # the digest of the member's phrase, if they have set one


def next_shuffle(
    tx: Transaction, member: Member, channel_id: int, phrase: str | None
) -> NextShuffle | None:
    """Mix any `phrase` into the member's next round in this channel, and describe its shuffle."""
    table = join_and_leave.table_of(tx, channel_id, member.id)
    seat = table.seat_of(member.id) if table else None
    if table is None or seat is None:
        if phrase is not None:
            raise refusals.PhraseNeedsSeat
        return None
    if phrase is not None:
        if not 0 < len(phrase.strip()) <= MAX_PHRASE_LENGTH:
            raise refusals.PhraseOutOfRange(MAX_PHRASE_LENGTH)
        seat.phrase = phrase_digest(phrase).hex()
        storage.save(tx, table, visible=False)
    return NextShuffle(table.mode.name, commit_to_next_seed(tx, table), seat.phrase)


def commit_to_next_seed(tx: Transaction, table: Table) -> str:
    """Fix the next round's seed, and return its commitment.

    A seed is stored ahead of its deal only when asked for, as a restore could bring it back.
    """
    if not table.next_seed:
        table.next_seed = new_seed().hex()
        storage.save(tx, table, visible=False)
    return commitment(bytes.fromhex(table.next_seed))
