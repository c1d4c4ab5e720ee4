"""A round's life: the deal, the moves and the result."""

from blackjack.engine.record import Record, Step
from blackjack.engine.round import Move
from blackjack.engine.shuffle import new_seed
from blackjack.house.chips import bank
from blackjack.house.tables import results, seats
from blackjack.house.tables.dealt_round import DealtRound
from blackjack.house.tables.phases import Change, Phase
from blackjack.house.tables.players import Player
from blackjack.house.tables.table import Stake, Table
from blackjack.house.transaction import Transaction
from blackjack.results import RoundResult
from blackjack.store.queries import rounds

_JUST_NOW_SECONDS = 0.4  # a deal drops the events before it, but not one that led to it


def deal(tx: Transaction, table: Table, *, simulated: bool = False) -> None:
    """Start a round for the seats that the mode names, if it names any."""
    table.events = [event for event in table.events if event.at > tx.now - _JUST_NOW_SECONDS]
    stakes = table.mode.stakes(tx, table)
    if not stakes:
        return
    if simulated:
        stakes += map(Stake, seats.bots_for_empty_seats(table))
    table.advance(Change.DEAL)
    record = Record(
        table.mode.engine,
        bytes.fromhex(table.next_seed) or new_seed(),
        tuple(stake.amount for stake in stakes),
        table.mode.rules(table),
        tuple(bytes.fromhex(seat.phrase) for seat in table.seats if seat.phrase),
    )
    table.next_seed = ""
    for seat in table.seats:
        seat.phrase = ""  # the next seed is picked knowing it, so it would prove nothing twice
    lineup = [
        Player(seat.member_id, seat.name, seat.is_bot or simulated or is_absent)
        for seat, _, is_absent in stakes
    ]
    account_ids = {
        place: bank.account_of(tx, player.member).id
        for place, player in enumerate(lineup)
        if player.is_member
    }
    round_id = rounds.add(
        tx.db, tx.guild_id, table.mode.name, table.wallet.name, record, account_ids
    )
    table.round = played = DealtRound(round_id, record, record.deal(), lineup, simulated)
    table.round_number += 1
    for seat, amount, _ in stakes:
        if amount:
            table.wallet.stake(seat.member, amount, round_id)
    if not played.state.waiting or any(player.automatic for player in lineup):
        play_on(tx, table, played)


def deal_if_all_are_ready(tx: Transaction, table: Table) -> None:
    """Deal if nobody is left to wait for. Only for a request that is answered with the table."""
    if table.phase.can_deal and table.all_have_decided:
        deal(tx, table)


def affordable_moves(table: Table, played: DealtRound, place: int) -> tuple[Move, ...]:
    """The moves open to a seat. This both enables the buttons and checks the presses."""
    costs = {move: played.state.cost(place, move) for move in played.open_moves(place)}
    balance = table.wallet.balance(played.lineup[place].member) if any(costs.values()) else 0
    return tuple(move for move, cost in costs.items() if cost <= balance)


def unaffordable_moves(table: Table, played: DealtRound, place: int) -> list[Move]:
    affordable = affordable_moves(table, played, place)
    return [move for move in played.open_moves(place) if move not in affordable]


def make_move(table: Table, played: DealtRound, place: int, move: Move | None) -> None:
    """Play `move`, or the idle move for None. Follow this with `play_on`."""
    state = played.state
    short = bool(unaffordable_moves(table, played, place))
    player = played.lineup[place]
    step = Step(place, move or state.idle_move(place), move is None, short, player.has_hint)
    player.has_hint = False
    if cost := state.cost(place, step.move):
        table.wallet.stake(player.member, cost, played.id)
    state.play(place, step.move)
    played.record.steps.append(step)


def play_on(tx: Transaction, table: Table, played: DealtRound) -> None:
    """Play on to a decision that a member has yet to make, store the round, and settle any end."""
    is_paced_by_the_timer = played.simulated and table.members and table.phase is Phase.PLAYING
    while not is_paced_by_the_timer and _make_a_known_move(table, played):
        pass
    if played.state.waiting:
        rounds.save(tx.db, played.id, played.record)
        return
    rounds.save(
        tx.db,
        played.id,
        played.record,
        ended_at=tx.now,
        is_private=table.message.is_private,
        is_simulated=played.simulated,
    )
    _settle(tx, table, played)


def play_out(tx: Transaction, table: Table) -> None:
    """End the round in play, if there is one, with the idle move for every decision left."""
    if played := table.live_round:
        for player in played.lineup:
            player.automatic = True
        play_on(tx, table, played)


def _make_a_known_move(table: Table, played: DealtRound) -> bool:
    """Play an automatic seat's move, or an early one. Return whether there was one."""
    for place in played.state.waiting:
        player = played.lineup[place]
        move, player.early_move = player.early_move, None
        if move and move in affordable_moves(table, played, place):
            make_move(table, played, place, move)
            return True
        if move:  # what they saw as they chose it is not what their hand is played on
            player.chose_at = None
        if player.automatic:
            make_move(table, played, place, None)
            return True
    return False


def _settle(tx: Transaction, table: Table, played: DealtRound) -> None:
    """Pay a finished round, record its results, and free the seats that waited for its end."""
    if not played.simulated:
        _settle_seats(tx, table, played)
    tx.news.results.append(_for_hosts(tx, table, played))
    for seat in list(table.seats):
        if seat.ready:
            seat.ready_since = tx.now
        if seat.removed:
            seats.free_seat(tx, table, seat)
    table.advance(Change.SETTLE)
    if not table.members:
        table.advance(Change.CLOSE)
    table.mode.after_round(tx, table)


def _settle_seats(tx: Transaction, table: Table, played: DealtRound) -> None:
    seen, counts = played.state.view().seats, table.mode.counts(played)
    for place, result in enumerate(played.state.results()):
        player = played.lineup[place]
        if result.staked:
            player.capped = table.wallet.pay(player.member, result, played.id)
            player.balance = table.wallet.balance(player.member)
        if counts and (seat := table.seat_of(player.member_id)):
            seat.add_result(result.sign, result.returned - result.staked - player.capped)
        if counts and player.is_member:
            table.mode.record_result(tx, player.member, result, seen[place])
            if table.mode.is_graded:
                rounds.ask_for_grade(tx.db, played.id, place, player.chose_at)


def _for_hosts(tx: Transaction, table: Table, played: DealtRound) -> RoundResult:
    counts, mode = table.mode.counts(played) and not played.simulated, table.mode
    players = (
        results.for_hosts(player, result, in_server_chips=mode.uses_server_chips)
        for player, result in zip(played.lineup, played.state.results(), strict=True)
        if counts and player.is_member
    )
    place = (tx.guild_id or None, table.message.channel_id)
    return RoundResult(played.id, *place, mode.name, table.message.is_private, tuple(players))
