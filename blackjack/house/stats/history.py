"""Past rounds, for `/history`, Verify and Review."""

from blackjack.engine.proof import revealed_seed
from blackjack.engine.record import Record
from blackjack.engine.shuffle import commitment
from blackjack.house.chips import bank
from blackjack.house.live.refusals import RolledBack
from blackjack.house.refusal import NotYourRound, RoundNotKept
from blackjack.house.transaction import Transaction
from blackjack.store.queries import rounds
from blackjack.values.play import Play

HISTORY_LENGTH = 10


def recent_rounds(tx: Transaction, member_id: int, asker_id: int) -> list[Play]:
    """Return a member's latest rounds. Private ones are listed only for the member."""
    account = bank.find_account(tx, member_id)
    if account is None:
        return []
    found = rounds.recent_plays(
        tx.db, account.id, HISTORY_LENGTH, with_private=asker_id == member_id
    )
    return [rounds.as_play(row) for row in found]


def round_tag(commitment: str) -> int:
    """Return what tells a round from another that was given its number after a restore."""
    return int(commitment[:12], 16)


def finished_round(tx: Transaction, asker_id: int, round_id: int, tag: int) -> Record:
    """Return the record of the round that a button names, if the asker may see it."""
    row = rounds.get(tx.db, tx.guild_id, round_id)
    record = rounds.decode(row.record) if row else None
    if not row or not record or round_tag(commitment(record.seed)) != tag:
        raise RoundNotKept
    if row.ended_at is None and row.game_id:
        raise RolledBack(row.game_id)
    if not revealed_seed(record, record.replay()) or (
        row.is_private and not _play(tx, asker_id, round_id)
    ):
        raise RoundNotKept
    return record


def own_play(tx: Transaction, member_id: int, round_id: int, tag: int) -> Play:
    finished_round(tx, member_id, round_id, tag)
    play = _play(tx, member_id, round_id)
    if play is None:
        raise NotYourRound
    return play


def _play(tx: Transaction, member_id: int, round_id: int) -> Play | None:
    account = bank.find_account(tx, member_id)
    return rounds.play_in(tx.db, round_id, account.id) if account else None
