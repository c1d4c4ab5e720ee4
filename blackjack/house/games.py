"""What the timer and delivery ask of any game. This is the one list of its kinds.

A game is whatever has a live message: a table or a tournament.
"""

from blackjack.house.live import repair, timer
from blackjack.house.live import storage as live
from blackjack.house.live.reminders import Reminder, Summons
from blackjack.house.live.repair import Destination, Posted
from blackjack.house.live.requests import Press, note_press
from blackjack.house.live.snapshot import Snapshot
from blackjack.house.tables import snapshot as table_snapshot
from blackjack.house.tables import storage as tables
from blackjack.house.tables import timeouts
from blackjack.house.tables.table import Table
from blackjack.house.tournaments import entry, stages
from blackjack.house.tournaments import snapshot as tournament_snapshot
from blackjack.house.tournaments import storage as tournaments
from blackjack.house.tournaments.tournament import TOURNAMENT, Tournament
from blackjack.house.transaction import Transaction
from blackjack.store.queries import games
from blackjack.store.schema import AnyRow

Game = Table | Tournament


def load(tx: Transaction, game_id: int) -> Game | None:
    """The game, or None if there is none. Raises `UnreadableGameError`."""
    row = games.get(tx.db, tx.guild_id, game_id)
    return from_row(tx, row) if row else None


def from_row(tx: Transaction, row: AnyRow) -> Game:
    return tournaments.from_row(tx, row) if row.mode == TOURNAMENT else tables.from_row(tx, row)


def take_snapshot(tx: Transaction, game: Game) -> Snapshot:
    if isinstance(game, Tournament):
        return tournament_snapshot.take_snapshot(tx, game)
    return table_snapshot.take_snapshot(tx, game)


def wake(tx: Transaction, game_id: int) -> Reminder | Summons | None:
    """Do what is due at a game. Return the mention to send, if there is one."""
    game = load(tx, game_id)
    alarm = timer.ring(tx, game.message) if game else None
    if game is None or alarm is None:
        return None
    if alarm is timer.Alarm.SUMMONS:
        return _summons(tx, game)
    if isinstance(game, Tournament):
        stages.on_alarm(tx, game, alarm)
        return None
    slow = timeouts.on_alarm(tx, game, alarm)
    tables.save(tx, game, visible=not slow)
    return Reminder(take_snapshot(tx, game), slow, game.message.clock.wait) if slow else None


def _summons(tx: Transaction, game: Game) -> Summons:
    member_ids = (
        entry.entrant_ids(tx, game)
        if isinstance(game, Tournament)
        else game.mode.summoned(tx, game)
    )
    tokens = tuple(token for post in game.message.posts for token in post.tokens)
    return Summons(take_snapshot(tx, game), member_ids, game.message.clock.wait, tokens)


def destination(tx: Transaction, game_id: int, posted: Posted | None = None) -> Destination | None:
    """Record `posted`, and return what to show where. None for a game that cannot be shown."""
    game = live.if_readable(load, tx, game_id)
    if game and posted:
        repair.note_posted(tx, game.message, posted)
    if game is None or not game.message.reachable:
        return None
    return Destination(take_snapshot(tx, game), game.message.posts)


def resume_if_paused(tx: Transaction, press: Press) -> Snapshot | None:
    """Bring back a paused game, or note a stray post, for a press that is answered privately."""
    is_amiss = games.is_out_of_step(tx.db, tx.guild_id, press.game_id, press.message_id)
    game = load(tx, press.game_id) if is_amiss else None
    if game is None:
        return None
    note_press(game.message, press)
    live.save(tx, game.message, answering=True)
    return take_snapshot(tx, game)


def withdraw(tx: Transaction, member_id: int) -> None:
    """Take a member out of whatever they have signed up for in this server."""
    entry.withdraw_everywhere(tx, member_id)
