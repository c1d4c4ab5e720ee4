"""`/mydata delete`: taking a member out of every server."""

from blackjack.house.chips import digests
from blackjack.house.games import persistence, play, voiding
from blackjack.house.games.announcing import announce
from blackjack.house.games.events import Happening
from blackjack.house.games.game import ERASED_ID
from blackjack.house.games.modes.registry import MODES
from blackjack.house.games.phases import Phase
from blackjack.house.refusal import DeletionMidRound
from blackjack.house.tournaments import entering
from blackjack.house.transaction import Transaction
from blackjack.store.database import lock
from blackjack.store.queries import accounts, games, rounds
from blackjack.store.queries.accounts import Kind
from blackjack.values.account import Account
from blackjack.values.shards import NO_GUILD


def erase(tx: Transaction, member_id: int) -> int:
    """Delete the member from every server. Returns how many held their data."""
    lock(tx.db, *(account.guild_id for account in accounts.of_user(tx.db, member_id)))
    found = accounts.of_user(tx.db, member_id)  # again, now that nothing else can change them
    for account in found:
        _erase_account(tx.in_guild(account.guild_id), account, member_id)
    return len(found)


def _erase_account(tx: Transaction, account: Account, member_id: int) -> None:
    for game_id in games.naming_member(tx.db, tx.guild_id, member_id, account.id):
        _erase_from_game(tx, game_id, member_id)
    tx.changed_games.update(games.redraw_where_announced(tx.db, account, tx.now))
    entering.withdraw_everywhere(tx, account)
    account = tx.accounts.get(member_id, account)  # a refund may have changed it
    if account.balance:
        accounts.post(tx.db, account, [(Kind.ERASED, -account.balance)], tx.now)
    if tx.guild_id != NO_GUILD:
        accounts.put_tombstone(tx.db, digests.tombstone(tx, member_id), tx.now)
    private_modes = [name for name, mode in MODES.items() if mode.has_private_rounds]
    rounds.forget_plays(tx.db, account.id, private_modes)
    accounts.anonymise(tx.db, account)


def _erase_from_game(tx: Transaction, game_id: int, member_id: int) -> None:
    game = persistence.load_if_readable(tx, game_id)
    if game is None:
        voiding.void_game(tx, game_id)  # it cannot be searched for the member's name
        return
    for entrant in game.round.lineup if game.round else ():
        if entrant.member_id == member_id:
            if game.phase.in_play:
                raise DeletionMidRound(game.channel_id)
            entrant.member_id, entrant.name, entrant.balance = ERASED_ID, "", None
    if game.mode.has_private_rounds:
        game.round = None
    if game.is_shared and game.phase is not Phase.CLOSED and (seat := game.seat_of(member_id)):
        announce(tx, game, Happening.LEFT, seat.member)
    play.get_up(tx, game, member_id)
    if game.host_id == member_id:
        game.host_id = 0
    persistence.save(tx, game)
