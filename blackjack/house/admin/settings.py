"""A server's settings."""

from dataclasses import fields, replace
from typing import Any

import msgspec

from blackjack.engine.rules import PRESETS, Rules
from blackjack.house import admin_log
from blackjack.house.admin_log import AdminAction
from blackjack.house.options import Options
from blackjack.house.refusal import SurrenderNeedsAHoleCard
from blackjack.house.tables.modes.registry import MODES
from blackjack.house.time_zones import zone_named
from blackjack.house.tournaments import schedule
from blackjack.house.transaction import Member, Transaction
from blackjack.store.queries import games, guilds

_RULE_NAMES = frozenset(field.name for field in fields(Rules))


def current_options(tx: Transaction) -> Options:
    return tx.options


def set_options(tx: Transaction, admin: Member, changes: dict[str, Any]) -> Options:
    """Change a server's settings. `changes` names fields of `Options` and of `Rules`.

    Its `rules` is a preset's name, and any single rules are changed from that.
    """
    if "timezone" in changes:
        changes = changes | {"timezone": zone_named(changes["timezone"])}
    rules = {name: value for name, value in changes.items() if name in _RULE_NAMES}
    others = {name: value for name, value in changes.items() if name not in _RULE_NAMES}
    others["rules"] = replace(PRESETS.get(changes.get("rules", ""), tx.options.rules), **rules)
    options = replace(tx.options, **others)
    if changes.get("surrender") and not options.rules.hole_card:
        raise SurrenderNeedsAHoleCard
    options.check()
    guilds.change(tx.db, tx.guild_id, options=msgspec.json.encode(options).decode())
    tx.options = options
    schedule.follow_the_time_zone(tx)
    admin_log.note(tx, admin, AdminAction.SET, None, **changes)
    with_chips = [name for name, mode in MODES.items() if mode.uses_server_chips]
    affected = None if "language" in changes else with_chips
    tx.news.changed_games.update(games.redraw_in_guild(tx.db, tx.guild_id, tx.now, affected))
    return options
