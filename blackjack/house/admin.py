"""What a server's admins can do."""

from dataclasses import fields, replace
from typing import Any

import msgspec

from blackjack.engine.rules import Rules
from blackjack.house.chips import bank
from blackjack.house.chips.refusals import AmountOutOfRange, TakingTooMuch
from blackjack.house.games import persistence, play, voiding
from blackjack.house.games.announcing import announce
from blackjack.house.games.events import Happening
from blackjack.house.games.modes.registry import MODES
from blackjack.house.options import MAX_BALANCE, Options
from blackjack.house.refusal import AlreadyReset
from blackjack.house.transaction import Member, Transaction
from blackjack.store import accounts, games, guilds, stats
from blackjack.store.accounts import Account, Kind

_RULE_NAMES = frozenset(field.name for field in fields(Rules))


def current_options(tx: Transaction) -> Options:
    return tx.options


def set_options(tx: Transaction, changes: dict[str, Any]) -> Options:
    """`changes` names fields of `Options` and of `Rules`."""
    rules = {name: value for name, value in changes.items() if name in _RULE_NAMES}
    others = {name: value for name, value in changes.items() if name not in _RULE_NAMES}
    options = replace(tx.options, rules=replace(tx.options.rules, **rules), **others)
    options.check()
    guilds.change(tx.db, tx.guild_id, options=msgspec.json.encode(options).decode())
    tx.options = options
    showing_limits = [name for name, mode in MODES.items() if mode.takes_bets]
    tx.changed_games.update(games.redraw_modes(tx.db, tx.guild_id, showing_limits, tx.now))
    return options


def adjust_chips(tx: Transaction, member: Member, amount: int) -> tuple[Account, int]:
    """Grant chips, or take them if `amount` is negative. Also returns what the cap took."""
    if not 0 < abs(amount) <= MAX_BALANCE:
        raise AmountOutOfRange(MAX_BALANCE)
    account = bank.account_of(tx, member)
    if account.balance + amount < 0:
        raise TakingTooMuch(account.balance)
    return account, bank.credit(tx, account, Kind.ADMIN, amount)


def resets_so_far(tx: Transaction) -> int:
    resets: int = guilds.get(tx.db, tx.guild_id).resets
    return resets


def reset_economy(tx: Transaction, resets_seen: int) -> Options:
    """Rounds in play are settled first, so that no old stake pays into the new economy."""
    if resets_so_far(tx) != resets_seen:
        raise AlreadyReset
    guilds.change(tx.db, tx.guild_id, resets=resets_seen + 1)
    modes = [name for name, mode in MODES.items() if mode.uses_server_chips]
    for game_id in games.unclosed_in_guild(tx.db, tx.guild_id, modes):
        game = persistence.load_if_readable(tx, game_id)
        if game is None:
            voiding.void_game(tx, game_id)
            continue
        play.play_out(tx, game)
        for seat in game.seats:
            seat.ready = False  # that bet was meant for other chips
        announce(tx, game, Happening.CHIPS_RESET)
        persistence.save(tx, game)
    accounts.reset(tx.db, tx.guild_id, tx.options.starting_chips, tx.now)
    stats.clear_winnings(tx.db, tx.guild_id, modes)
    return tx.options
