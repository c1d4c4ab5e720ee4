"""`/blackjack`: open a game, join one, or bring one back."""

from typing import NamedTuple

from msgspec.structs import replace

from blackjack.house.chips import bank, exclusions
from blackjack.house.chips.bets import parse_bet
from blackjack.house.chips.notation import ENGLISH_NOTATION, Notation
from blackjack.house.games import betting, persistence, refusals, seating
from blackjack.house.games.deadlines import note_activity
from blackjack.house.games.game import Game, new_id
from blackjack.house.games.modes.base import GameMode
from blackjack.house.games.modes.registry import MODE_FOR_A_BET, MODES
from blackjack.house.games.phases import Phase
from blackjack.house.games.posts import Token
from blackjack.house.games.snapshot import Snapshot, take_snapshot
from blackjack.house.transaction import Member, Transaction
from blackjack.store.queries import games
from blackjack.values.shards import NO_GUILD

MAX_GAMES_IN_CHANNEL = 200


class Request(NamedTuple):
    member: Member
    channel_id: int
    mode: str | None = None
    bet: str | None = None
    may_attach: bool = True
    command_id: int = 0
    token: Token | None = None
    private: bool | None = None
    locale: str = ""
    notation: Notation = ENGLISH_NOTATION
    is_a_guest: bool = False  # only a member has installed the app here
    must_be_private: bool = False  # Discord will force the answer to be

    @property
    def is_plain(self) -> bool:
        return self.mode is None and self.bet is None and self.private is None


class Opened(NamedTuple):
    snapshot: Snapshot
    left_behind: Snapshot | None = None  # the last round's result, which stays on the old message
    other_came_first: bool = False  # something else was asked for, but this is under way


def open_game(tx: Transaction, request: Request) -> Opened:
    member, mode = request.member, _mode(tx, request)
    game = seating.seated_game(tx, request.channel_id, member.id)
    if game and game.has_live_hand(member.id):
        wanted_more = request.bet is not None or request.mode not in (None, game.mode.name)
        wanted_more |= request.private not in (None, game.is_private)
        return Opened(post(tx, game, request), other_came_first=wanted_more)

    exclusions.admit(tx, member)
    if game and request.is_plain and _is_worth_keeping(game):
        note_activity(game)
        return Opened(post(tx, game, request))

    is_private = _is_private(tx, request, mode)
    if game is None or not _will_do(game, request, mode, is_private):
        game = _game_to_join(tx, request, mode, is_private)
    seat = game.seat_of(member.id) or seating.sit_down(tx, game, member)
    seat.name = member.name
    note_activity(game)
    before = replace(take_snapshot(tx, game), phase=Phase.CLOSED)
    if request.bet is None:
        mode.open(tx, game, seat)
    else:
        bet = parse_bet(request.bet, game.wallet.balance(member), game.options, request.notation)
        betting.get_ready(tx, game, seat, bet)
    has_result_to_keep = 0 < before.round_number < game.round_number
    return Opened(post(tx, game, request), before if has_result_to_keep else None)


def _is_worth_keeping(game: Game) -> bool:
    """Whether plain `/blackjack` brings a game back between rounds, and does not start another."""
    is_shared = len(game.seats) > 1 or game.phase is Phase.LOBBY
    return is_shared or not game.message.reachable


def _mode(tx: Transaction, request: Request) -> GameMode:
    if request.mode:
        mode = MODES[request.mode]
    else:
        mode = MODES[tx.options.default_mode] if request.bet is None else MODE_FOR_A_BET
    if request.bet is not None and not mode.takes_bets:
        raise refusals.ModeTakesNoBets(mode.name)
    if mode.uses_server_chips and tx.guild_id == NO_GUILD:
        raise refusals.NoChipsInDMs
    return mode


def _is_lone(request: Request, mode: GameMode) -> bool:
    """A bet without a mode is dealt at once, at a table of its own."""
    return not mode.is_shared or (request.bet is not None and request.mode is None)


def _is_private(tx: Transaction, request: Request, mode: GameMode) -> bool:
    if request.must_be_private:
        return True
    if request.private is None:
        return tx.options.private and _is_lone(request, mode)
    return request.private


def _will_do(game: Game, request: Request, mode: GameMode, is_private: bool) -> bool:
    """Whether the game at which the member sits is what they have asked for."""
    is_as_private = game.is_private == is_private
    keeps_company = request.private is None and len(game.members) > 1
    is_same_kind = game.mode is mode and (is_as_private or keeps_company)
    return is_same_kind and game.phase is not Phase.LAST_ROUND


def _game_to_join(tx: Transaction, request: Request, mode: GameMode, is_private: bool) -> Game:
    channel_id = request.channel_id
    if mode.joins_by_command and not (is_private or _is_lone(request, mode)):
        account_id = bank.account_of(tx, request.member).id
        for existing_id in games.with_free_seats(tx.db, tx.guild_id, channel_id, mode.name):
            existing = persistence.load_if_readable(tx, existing_id)
            if existing and account_id not in existing.barred:
                return existing
    if games.count_shown_in_channel(tx.db, tx.guild_id, channel_id, MODES) >= MAX_GAMES_IN_CHANNEL:
        raise refusals.ChannelFull(MAX_GAMES_IN_CHANNEL)
    return Game(
        new_id(), channel_id, mode, mode.wallet(tx, None), tx.options, is_private=is_private
    )


def post(tx: Transaction, game: Game, request: Request) -> Snapshot:
    """Save a game whose message the request is about to be answered with."""
    if game.version == 0 or game.is_private or game.mode.has_private_rounds:  # so it is theirs
        game.locale = request.locale
    game.is_a_guest, game.message.may_attach = request.is_a_guest, request.may_attach
    game.message.expect(request.command_id, request.token)
    persistence.save(tx, game, answering=True)
    return take_snapshot(tx, game)
