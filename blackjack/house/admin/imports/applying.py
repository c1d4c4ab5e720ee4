"""Setting imported balances. Each batch is stored until it is set, so a crash repeats none."""

from blackjack.house import admin_log
from blackjack.house.admin.imports import refusals
from blackjack.house.admin_log import AdminAction
from blackjack.house.chips import bank
from blackjack.house.chips.bank import HOUR
from blackjack.house.live.message import new_id
from blackjack.house.tables.modes.registry import MODES
from blackjack.house.transaction import Member, Transaction
from blackjack.store.queries import games, imports
from blackjack.values.shards import Shards

MEMBERS_AT_ONCE = 250
PREVIEW_SECONDS = HOUR


def hold(tx: Transaction, balances: dict[int, int]) -> int:
    """Store balances by member, until they are confirmed. Return the import's id."""
    if (earlier := imports.status(tx.db, tx.guild_id)) and earlier.is_confirmed:
        raise refusals.ImportUnderWay
    pairs, import_id = list(balances.items()), new_id()
    starts = range(0, len(pairs), MEMBERS_AT_ONCE)
    batches = [dict(pairs[start : start + MEMBERS_AT_ONCE]) for start in starts]
    imports.put(tx.db, tx.guild_id, import_id, tx.now, batches)
    return import_id


def confirm(tx: Transaction, admin: Member, import_id: int) -> int:
    """Let an import begin. Return how many members it has. Follow this with `carry_on`."""
    held = imports.status(tx.db, tx.guild_id)
    if held and held.is_confirmed:
        raise refusals.ImportUnderWay
    if held is None or held.import_id != import_id or held.read_at < tx.now - PREVIEW_SECONDS:
        raise refusals.ImportIsGone
    imports.confirm(tx.db, tx.guild_id)
    admin_log.note(tx, admin, AdminAction.IMPORT, members=int(held.members))
    return int(held.members)


def carry_on(tx: Transaction) -> bool:
    """Set a batch of balances. Return whether more may be left."""
    balances = imports.take_batch(tx.db, tx.guild_id)
    if not balances:
        with_chips = [name for name, mode in MODES.items() if mode.uses_server_chips]
        tx.news.changed_games.update(games.redraw_in_guild(tx.db, tx.guild_id, tx.now, with_chips))
        return False
    known = imports.accounts_of(tx.db, tx.guild_id, balances)
    if tx.guild.reset_to is not None:  # or the reset would reach them after the import
        bank.apply_reset(tx, [each.id for each in known if each.resets < tx.guild.resets])
    if new := balances.keys() - {each.user_id for each in known}:
        imports.add_accounts(tx.db, bank.new_rows(tx, new))
    found = imports.accounts_of(tx.db, tx.guild_id, balances)
    targets = [(each, balances[each.user_id or 0]) for each in found]
    imports.set_balances(tx.db, targets, tx.guild.resets, tx.now)
    return True


def unfinished(tx: Transaction, shards: Shards) -> list[int]:
    """Drop old previews, and list the servers with an import under way."""
    imports.drop_unconfirmed(tx.db, shards, tx.now - PREVIEW_SECONDS)
    return list(imports.under_way(tx.db, shards))
