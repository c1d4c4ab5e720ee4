"""Resetting a server's economy, in steps so short that no other server waits for it.

`prepare` ends hands ahead of time, if there are many. `reset_economy` is the moment of the reset.
From then on an account is reset as it is first used, or else by `carry_on`.
"""

from blackjack.house import admin_log
from blackjack.house.admin_log import AdminAction
from blackjack.house.chips import bank
from blackjack.house.options import Options
from blackjack.house.refusal import AlreadyReset
from blackjack.house.tables import storage, voiding
from blackjack.house.tables.events import EventKind
from blackjack.house.tables.modes.registry import MODES
from blackjack.house.tables.rounds import play_out
from blackjack.house.transaction import Member, Transaction
from blackjack.store.queries import accounts, games, guilds, rounds
from blackjack.values.shards import Shards

GAMES_AT_ONCE = 20
ACCOUNTS_AT_ONCE = 250


def resets_so_far(tx: Transaction) -> int:
    resets: int = tx.guild.resets
    return resets


def prepare(tx: Transaction, resets_seen: int, after_id: int) -> int | None:
    """Clear a batch of the games above `after_id`. Return its last, or None if few are left."""
    waiting = [table_id for table_id in _games(tx, resets_seen) if table_id > after_id]
    if len(waiting) <= GAMES_AT_ONCE:
        return None
    for table_id in waiting[:GAMES_AT_ONCE]:
        _clear(tx, table_id)
    return waiting[GAMES_AT_ONCE - 1]


def reset_economy(tx: Transaction, admin: Member, resets_seen: int, after_id: int = -1) -> Options:
    """Settle the rounds in play, so that no old stake pays out later, and reset the economy."""
    for table_id, is_in_play in _games(tx, resets_seen).items():
        if is_in_play or table_id > after_id:
            _clear(tx, table_id)
    admin_log.note(tx, admin, AdminAction.RESET)
    rounds.call_off_grading(tx.db, tx.guild_id, _modes())  # it would bring old rounds back in
    guilds.change(tx.db, tx.guild_id, resets=resets_seen + 1, reset_to=tx.options.starting_chips)
    carry_on(tx.in_guild(tx.guild_id))
    return tx.options


def carry_on(tx: Transaction) -> bool:
    """Reset a batch of accounts. Return whether more may be left."""
    if tx.guild.reset_to is None:
        return False
    ids = accounts.behind_on_resets(tx.db, tx.guild_id, tx.guild.resets, ACCOUNTS_AT_ONCE)
    bank.apply_reset(tx, ids)
    if len(ids) < ACCOUNTS_AT_ONCE:
        guilds.change(tx.db, tx.guild_id, reset_to=None)
    return len(ids) == ACCOUNTS_AT_ONCE


def unfinished(tx: Transaction, shards: Shards) -> list[int]:
    """The servers whose reset was cut short."""
    return list(guilds.being_reset(tx.db, shards))


def _modes() -> list[str]:
    return [name for name, mode in MODES.items() if mode.uses_server_chips]


def _games(tx: Transaction, resets_seen: int) -> dict[int, bool]:
    if resets_so_far(tx) != resets_seen:
        raise AlreadyReset
    return games.unclosed_in_guild(tx.db, tx.guild_id, _modes())


def _clear(tx: Transaction, table_id: int) -> None:
    table = storage.load_if_readable(tx, table_id)
    if table is None:
        voiding.void_game(tx, table_id)
        return
    play_out(tx, table)
    for seat in table.seats:
        seat.ready = False  # that bet was meant for other chips
    table.events = [event for event in table.events if event.what is not EventKind.CHIPS_RESET]
    table.announce(tx, EventKind.CHIPS_RESET)
    storage.save(tx, table)
