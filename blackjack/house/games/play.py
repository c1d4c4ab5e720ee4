"""A round's life: the deal, the moves and the result."""

from blackjack.engine.record import Record, Step
from blackjack.engine.round import Mode, Move, Result
from blackjack.engine.shuffle import new_seed
from blackjack.engine.view import Outcome, SeatView
from blackjack.house.chips import bank
from blackjack.house.chips.bets import bet_problem
from blackjack.house.games import roster
from blackjack.house.games.game import Entrant, Game, Seat
from blackjack.house.transaction import Member, Transaction
from blackjack.store import accounts, rounds, stats
from blackjack.store.accounts import Account

MISSES_ALLOWED = 2  # turns left to run out, or rounds sat out, before a seat is freed


def deal(tx: Transaction, game: Game, *, simulated: bool = False) -> None:
    """Start a round, for every seat or, in the casino, for those that are ready and can pay."""
    game.notice = ""
    seats = _take_bets(tx, game) if game.for_chips else list(game.seats)
    if not seats:
        return
    game.record = Record(
        game.mode,
        bytes.fromhex(game.next_seed),
        tuple(seat.bet if game.for_chips else 0 for seat in seats),
        game.options.rules if game.for_chips else None,
        tuple(bytes.fromhex(seat.phrase) for seat in game.seats if seat.phrase),
    )
    game.next_seed = new_seed().hex()
    for seat in game.seats:
        seat.phrase = ""  # the next seed is picked knowing it, so it would prove nothing twice
    game.round = game.record.deal()
    game.round_number += 1
    game.simulated = simulated
    game.lineup = [Entrant(seat.member_id, seat.name, seat.is_bot or simulated) for seat in seats]
    players = {
        place: bank.account_of(tx, seat.member)
        for place, seat in enumerate(seats)
        if not seat.is_bot
    }
    account_ids = {place: account.id for place, account in players.items()}
    game.round_id = rounds.add(tx.db, tx.guild_id, game.record, account_ids)
    if game.for_chips:
        for place, account in players.items():
            bank.stake(tx, account, game.record.stakes[place], game.round_id)
    if not game.in_play or any(entrant.automatic for entrant in game.lineup):
        play_on(tx, game)


def affordable_moves(tx: Transaction, game: Game, place: int) -> tuple[Move, ...]:
    """The moves open to a seat. This both enables the buttons and checks the presses."""
    assert game.round is not None
    costs = {move: game.round.cost(place, move) for move in game.round.legal_moves(place)}
    balance = _account(tx, game.lineup[place]).balance if any(costs.values()) else 0
    return tuple(move for move, cost in costs.items() if cost <= balance)


def make_move(tx: Transaction, game: Game, place: int, move: Move | None) -> None:
    """Play `move`, or the idle move for None. Follow this with `play_on`."""
    assert game.round is not None
    assert game.record is not None
    assert game.round_id is not None
    short = affordable_moves(tx, game, place) != game.round.legal_moves(place)
    step = Step(place, move or game.round.idle_move(place), idle=move is None, short=short)
    if cost := game.round.cost(place, step.move):
        bank.stake(tx, _account(tx, game.lineup[place]), cost, game.round_id)
    game.round.play(place, step.move)
    game.record.steps.append(step)


def play_on(tx: Transaction, game: Game) -> None:
    """Play the automatic seats up to a member's turn, store the round, and settle it if over."""
    assert game.round is not None
    assert game.record is not None
    assert game.round_id is not None
    is_watched = game.simulated and game.members and not game.closing
    while not is_watched and (due := [p for p in game.round.waiting if game.lineup[p].automatic]):
        make_move(tx, game, due[0], None)
    rounds.save(tx.db, game.round_id, game.record, None if game.in_play else tx.now)
    if not game.in_play:
        _settle(tx, game)


def play_out(tx: Transaction, game: Game) -> None:
    """End the round now, with the idle move for every decision that is left."""
    for entrant in game.lineup:
        entrant.automatic = True
    play_on(tx, game)


def after_seat_change(tx: Transaction, game: Game) -> None:
    """Go on with whatever was waiting for a seat that has gone, or has become ready."""
    if game.in_play:
        play_on(tx, game)
    elif not game.members:
        game.closed = True
    elif game.for_chips and not game.closed and all(seat.ready for seat in game.seats):
        deal(tx, game)


def _take_bets(tx: Transaction, game: Game) -> list[Seat]:
    playing = []
    for seat in game.seats:
        if seat.ready:
            balance = bank.account_of(tx, seat.member).balance
            seat.sit_out_reason = bet_problem(seat.bet, balance, game.options) or ""
            if not seat.sit_out_reason:
                playing.append(seat)
        else:
            seat.sit_out_reason = ""
        seat.ready = False
    for seat in list(game.seats) if playing else []:
        seat.sat_out = 0 if seat in playing else seat.sat_out + 1
        if seat.sat_out >= MISSES_ALLOWED:
            roster.free_seat(game, seat)
            game.notice = "A seat was freed after sitting out twice."
            game.notice += f" This time, {seat.sit_out_reason}." * bool(seat.sit_out_reason)
    return playing


def _settle(tx: Transaction, game: Game) -> None:
    assert game.round is not None
    if not game.simulated:
        seen = game.round.view().seats
        for place, result in enumerate(game.round.results()):
            _settle_seat(tx, game, place, result, seen[place])
    for seat in list(game.seats):
        if seat.removed:
            roster.free_seat(game, seat)
    game.closed = game.closing or not game.members
    game.options = tx.options


def _settle_seat(tx: Transaction, game: Game, place: int, result: Result, seen: SeatView) -> None:
    assert game.record is not None
    assert game.round_id is not None
    entrant = game.lineup[place]
    if result.sign > 0 and (seat := game.seat_of(entrant.member_id)):
        seat.wins += 1
    is_unopposed = game.mode is Mode.TABLE and len(game.lineup) == 1
    if entrant.member_id < 0 or is_unopposed:
        return
    account = _account(tx, entrant)
    if game.for_chips:
        entrant.capped = bank.pay(tx, account, result, game.round_id)
        entrant.balance = account.balance
    if result.sign > 0:
        accounts.change(tx.db, account, wins=account.wins + 1)
    totals = stats.Totals(
        wins=int(result.sign > 0),
        draws=int(result.sign == 0),
        losses=int(result.sign < 0),
        blackjacks=sum(hand.outcome is Outcome.BLACKJACK for hand in seen.hands),
    )
    stats.add(tx.db, account.id, game.mode, totals)
    if game.mode is not Mode.TABLE:
        rounds.set_ungraded(tx.db, game.round_id, place, True)


def _account(tx: Transaction, entrant: Entrant) -> Account:
    found = bank.find_account(tx, entrant.member_id)
    return found or bank.account_of(tx, Member(entrant.member_id, entrant.name))
