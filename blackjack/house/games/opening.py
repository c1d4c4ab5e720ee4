"""`/blackjack`: open a game, join one, or bring one back."""

import secrets
from dataclasses import replace
from typing import NamedTuple

from blackjack.engine.round import Mode
from blackjack.house.chips import bank
from blackjack.house.chips.bets import parse_bet
from blackjack.house.games import persistence, play, seating
from blackjack.house.games.deadlines import restart_wait
from blackjack.house.games.game import Game, Phase
from blackjack.house.games.snapshot import Snapshot, take_snapshot
from blackjack.house.refusal import Refusal
from blackjack.house.transaction import Member, Transaction
from blackjack.store import games
from blackjack.store.guilds import NO_GUILD

MAX_GAMES_IN_CHANNEL = 200


class Request(NamedTuple):
    member: Member
    channel_id: int
    mode: Mode | None = None
    bet: str | None = None
    may_attach: bool = True


class Opened(NamedTuple):
    snapshot: Snapshot
    left_behind: Snapshot | None = None  # the last round's result, which stays on the old message
    notice: str = ""


def open_game(tx: Transaction, request: Request) -> Opened:
    member = request.member
    mode = _mode(tx, request)
    game = seating.seated_game(tx, request.channel_id, member.id)
    if game and game.live_place_of(member.id) is not None:
        wanted_more = request.bet is not None or request.mode not in (None, game.mode)
        notice = "You have a hand in play here, so that comes first. Nothing new was staked."
        return _post(tx, game, request, notice=notice if wanted_more else "")

    if game is None or game.mode is not mode or game.closing:
        game = _game_to_join(tx, request.channel_id, mode)
    seat = game.seat_of(member.id) or seating.sit_down(tx, game, member)
    seat.name = member.name
    restart_wait(game)
    before = replace(take_snapshot(tx, game), phase=Phase.CLOSED)
    if mode is Mode.SOLO:
        play.deal(tx, game)
    elif request.bet is not None:
        bet = parse_bet(request.bet, bank.account_of(tx, member).balance, game.options)
        seating.get_ready(tx, game, seat, bet)
    has_result_to_keep = 0 < before.round_number < game.round_number
    return _post(tx, game, request, left_behind=before if has_result_to_keep else None)


def _mode(tx: Transaction, request: Request) -> Mode:
    if request.bet is not None and request.mode not in (None, Mode.CASINO):
        raise Refusal(
            f"{request.mode.title()} has no chips. Leave out `bet`, or use `mode:casino`."
        )
    mode = Mode.CASINO if request.bet is not None else request.mode or tx.options.default_mode
    if mode is Mode.CASINO and tx.guild_id == NO_GUILD:
        raise Refusal("Chips belong to a server, so there is no casino in DMs. Try `/blackjack`.")
    return mode


def _game_to_join(tx: Transaction, channel_id: int, mode: Mode) -> Game:
    """The channel's one `table` game if it has one; otherwise a new game."""
    if mode is Mode.TABLE:
        table = persistence.load_if_readable(tx, games.first_in_channel(tx.db, channel_id, mode))
        if table:
            return table
    if games.count_in_channel(tx.db, channel_id) >= MAX_GAMES_IN_CHANNEL:
        raise Refusal(
            f"This channel already has {MAX_GAMES_IN_CHANNEL} games. Join one, or try a thread."
        )
    # Random, so that buttons from before a restored backup can never name somebody's new game.
    game = Game(secrets.randbits(62), channel_id, mode, tx.options)
    if game.for_chips:
        game.neighbour_id = games.message_with_free_seat(tx.db, channel_id, mode)
    return game


def _post(
    tx: Transaction,
    game: Game,
    request: Request,
    *,
    left_behind: Snapshot | None = None,
    notice: str = "",
) -> Opened:
    game.may_attach = request.may_attach
    persistence.save(tx, game, answering=True)
    return Opened(take_snapshot(tx, game), left_behind, notice)
