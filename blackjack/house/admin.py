"""What a server's admins can do."""

import json
from dataclasses import fields, replace
from typing import Any

from blackjack.engine.chips import format_chips
from blackjack.engine.round import Mode
from blackjack.engine.rules import Rules
from blackjack.house.chips import bank
from blackjack.house.games import persistence, play
from blackjack.house.options import MAX_BALANCE, Options
from blackjack.house.refusal import Refusal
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
    try:
        options = replace(tx.options, rules=replace(tx.options.rules, **rules), **others)
        options.check()
    except ValueError as error:
        raise Refusal(f"Nothing was changed: {error}.") from None
    guilds.change(tx.db, tx.guild_id, options=json.dumps(options.to_json()))
    tx.options = options
    games.redraw(tx.db, tx.guild_id, Mode.CASINO, tx.now)  # they show the rules and limits
    return options


def adjust_chips(tx: Transaction, member: Member, amount: int) -> tuple[Account, int]:
    """Grant chips, or take them if `amount` is negative. Also returns what the cap took."""
    if not 0 < abs(amount) <= MAX_BALANCE:
        raise Refusal(f"The amount must be from 1 to {format_chips(MAX_BALANCE)} chips.")
    account = bank.account_of(tx, member)
    if account.balance + amount < 0:
        raise Refusal(f"They have only {format_chips(account.balance)} chips. Take that or less.")
    return account, bank.credit(tx, account, Kind.ADMIN, amount)


def resets_so_far(tx: Transaction) -> int:
    resets: int = guilds.get(tx.db, tx.guild_id).resets
    return resets


def reset_economy(tx: Transaction, resets_seen: int) -> Options:
    """Rounds in play are settled first, so that no old stake pays into the new economy."""
    if resets_so_far(tx) != resets_seen:
        raise Refusal("The economy has already been reset since you asked.")
    guilds.change(tx.db, tx.guild_id, resets=resets_seen + 1)
    for game_id in games.unclosed_in_guild(tx.db, tx.guild_id, Mode.CASINO):
        game = persistence.load_if_readable(tx, game_id)
        if game is None:
            continue
        if game.in_play:
            play.play_out(tx, game)
        for entrant in game.lineup:
            entrant.balance = tx.options.starting_chips
        for seat in game.seats:
            seat.ready = False  # that bet was meant for other chips
        game.notice = "An admin has reset everyone's chips. Hands in play were settled first."
        persistence.save(tx, game)
    accounts.reset(tx.db, tx.guild_id, tx.options.starting_chips, tx.now)
    stats.clear_winnings(tx.db, tx.guild_id, Mode.CASINO)
    return tx.options
