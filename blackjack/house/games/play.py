"""A round's life: the deal, the moves and the result."""

from blackjack.engine.record import Record, Step
from blackjack.engine.round import Move
from blackjack.engine.shuffle import new_seed
from blackjack.house.chips import bank
from blackjack.house.games import roster, settling
from blackjack.house.games.announcing import keep_recent
from blackjack.house.games.game import DealtRound, Entrant, Game
from blackjack.house.games.phases import Change, Phase
from blackjack.house.transaction import Transaction
from blackjack.store.queries import rounds

_JUST_NOW_SECONDS = 0.4


def deal(tx: Transaction, game: Game, *, simulated: bool = False) -> None:
    """Start a round for the seats that the mode names, if it names any."""
    keep_recent(tx, game, _JUST_NOW_SECONDS)  # such as the leaving that let this deal go ahead
    stakes = game.mode.stakes(tx, game)
    if not stakes:
        return
    game.advance(Change.DEAL)
    record = Record(
        game.mode.engine,
        bytes.fromhex(game.next_seed) or new_seed(),
        tuple(stake.amount for stake in stakes),
        game.mode.rules(game),
        tuple(bytes.fromhex(seat.phrase) for seat in game.seats if seat.phrase),
    )
    game.next_seed = ""
    for seat in game.seats:
        seat.phrase = ""  # the next seed is picked knowing it, so it would prove nothing twice
    lineup = [
        Entrant(seat.member_id, seat.name, seat.is_bot or simulated or is_absent)
        for seat, _, is_absent in stakes
    ]
    account_ids = {
        place: bank.account_of(tx, entrant.member).id
        for place, entrant in enumerate(lineup)
        if entrant.is_member
    }
    round_id = rounds.add(tx.db, tx.guild_id, game.mode.name, game.wallet.name, record, account_ids)
    game.round = played = DealtRound(round_id, record, record.deal(), lineup, simulated)
    game.round_number += 1
    for seat, amount, _ in stakes:
        if amount:
            game.wallet.stake(seat.member, amount, round_id)
    if not played.state.waiting or any(entrant.automatic for entrant in lineup):
        play_on(tx, game, played)


def deal_if_all_are_ready(tx: Transaction, game: Game) -> None:
    """For a press or command that is answered with the table. Other deals wait to be shown."""
    if game.phase.can_deal and game.all_have_decided:
        deal(tx, game)


def affordable_moves(game: Game, played: DealtRound, place: int) -> tuple[Move, ...]:
    """The moves open to a seat. This both enables the buttons and checks the presses."""
    costs = {move: played.state.cost(place, move) for move in played.state.legal_moves(place)}
    balance = game.wallet.balance(played.lineup[place].member) if any(costs.values()) else 0
    return tuple(move for move, cost in costs.items() if cost <= balance)


def make_move(game: Game, played: DealtRound, place: int, move: Move | None) -> None:
    """Play `move`, or the idle move for None. Follow this with `play_on`."""
    state = played.state
    short = affordable_moves(game, played, place) != state.legal_moves(place)
    entrant = played.lineup[place]
    step = Step(place, move or state.idle_move(place), move is None, short, entrant.has_hint)
    entrant.has_hint = False
    if cost := state.cost(place, step.move):
        game.wallet.stake(entrant.member, cost, played.id)
    state.play(place, step.move)
    played.record.steps.append(step)


def play_on(tx: Transaction, game: Game, played: DealtRound) -> None:
    """Play the automatic seats up to a member's turn, store the round, and settle it if over."""
    is_paced_by_the_timer = played.simulated and game.members and game.phase is Phase.PLAYING
    while not is_paced_by_the_timer and (
        due := [place for place in played.state.waiting if played.lineup[place].automatic]
    ):
        make_move(game, played, due[0], None)
    is_over = not played.state.waiting
    rounds.save(
        tx.db, played.id, played.record, tx.now if is_over else None, is_private=game.is_private
    )
    if is_over:
        settling.settle(tx, game, played)


def play_out(tx: Transaction, game: Game) -> None:
    """End the round in play, if there is one, with the idle move for every decision left."""
    if played := game.live_round:
        for entrant in played.lineup:
            entrant.automatic = True
        play_on(tx, game, played)


def get_up(tx: Transaction, game: Game, member_id: int) -> None:
    """Free the member's seat, if they have one, and go on with a round that waited for it."""
    seat = game.seat_of(member_id)
    if seat is None:
        return
    roster.free_seat(tx, game, seat)
    if played := game.live_round:
        play_on(tx, game, played)
    elif not game.members:
        game.advance(Change.CLOSE)
