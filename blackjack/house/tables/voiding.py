"""Giving up on a game that cannot go on. This is the only way in which a stake is returned."""

import logging

from blackjack.house.chips import bank
from blackjack.house.live import storage
from blackjack.house.live.clock import PAUSE_SECONDS
from blackjack.house.transaction import Transaction
from blackjack.store.queries import accounts, games, rounds
from blackjack.store.queries.accounts import Kind
from blackjack.store.queries.games import Status

log = logging.getLogger(__name__)


def set_aside_or_void(tx: Transaction, game_id: int) -> None:
    """Set aside a game that has failed, or void one that has been aside for as long as a pause."""
    row = games.get(tx.db, tx.guild_id, game_id)
    if row and row.status == Status.SET_ASIDE and tx.now - row.counted_to >= PAUSE_SECONDS:
        void_game(tx, game_id)
    else:
        storage.set_aside(tx, game_id)


def void_game(tx: Transaction, game_id: int) -> None:
    """Delete a game, and return the stakes of any round that it has in play."""
    row = games.get(tx.db, tx.guild_id, game_id)
    if row and row.round_id:
        _void_round(tx, row.round_id)
    games.remove(tx.db, game_id)


def _void_round(tx: Transaction, round_id: int) -> None:
    if not rounds.void(tx.db, round_id, tx.now):
        return
    log.warning("Round %d is called off, and any stakes on it are returned", round_id)
    for account, staked in accounts.staked_in(tx.db, round_id):
        bank.credit(tx, account, Kind.REFUND, staked, round_id, in_play=account.in_play - staked)
        if account.user_id is None:
            accounts.post(tx.db, account, [(Kind.ERASED, -account.balance)], tx.now, peak=0)
        else:
            tx.accounts[account.user_id] = account
