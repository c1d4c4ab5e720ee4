"""A table as its message shows it. Nothing hidden is in here, so nothing hidden can be drawn."""

from collections.abc import Iterable

from msgspec import Struct

from blackjack.engine.proof import revealed_seed
from blackjack.engine.round import Move, Result
from blackjack.engine.rules import Rules
from blackjack.engine.shuffle import commitment
from blackjack.engine.view import View
from blackjack.house.chips.refusals import BelowMinimum
from blackjack.house.live.snapshot import Snapshot, snapshot_fields
from blackjack.house.options import Options
from blackjack.house.refusal import Refusal
from blackjack.house.tables.actions import Action
from blackjack.house.tables.dealt_round import DealtRound
from blackjack.house.tables.events import Event, players_named
from blackjack.house.tables.phases import Phase
from blackjack.house.tables.players import Player, Seat
from blackjack.house.tables.roster import Row, roster
from blackjack.house.tables.rounds import affordable_moves, unaffordable_moves
from blackjack.house.tables.table import Table, TableMode
from blackjack.house.transaction import Transaction


class RoundSnapshot(Struct, frozen=True):
    id: int
    lineup: list[Player]
    view: View
    rules: Rules | None
    simulated: bool
    decision: int
    stakes: tuple[int, ...]  # as dealt
    moves: frozenset[Move]  # open to at least one member, on their turn or ahead of it
    too_dear: list[Move]  # for a seat on turn
    may_move_early: bool  # some member could, and has not
    counts: bool  # or else it is practice, or simulated
    played_for: frozenset[int]  # the places whose hand the idle move has played
    commitment: str
    phrases: list[str]
    results: list[Result]  # empty until the round is over
    seed: str | None  # None until the round is over


class TableSnapshot(Snapshot, frozen=True, kw_only=True):
    mode: TableMode
    phase: Phase
    options: Options
    seats: list[Seat]
    host_id: int
    locked: bool
    roster: list[Row]
    why_no_seat: Refusal | None
    broke: dict[int, Refusal]  # by member, for those with no hand: how a bet would be refused
    lobby_actions: list[Action]
    joining_actions: list[Action]
    host_actions: list[Action]
    events: list[Event]
    named: dict[int, Player]  # whoever the events refer to
    round_number: int
    round: RoundSnapshot | None
    details: object  # from its mode

    @property
    def is_lone(self) -> bool:
        return len(self.roster) <= 1 and (self.round is None or len(self.round.lineup) == 1)

    def new_bet_of(self, row: Row) -> int:
        """The bet that a seat has yet to place, if that is not a repeat of its last. Or else 0."""
        seat, played = row.seat, self.round
        if seat is None or seat.ready or seat.member_id in self.broke or not self.mode.takes_bets:
            return 0
        last = played.stakes[row.place] if played and row.place is not None else 0
        return 0 if seat.bet == last else seat.bet

    @property
    def rules(self) -> Rules:
        """The casino rules of the round on the table, or else of the next."""
        return self.round.rules if self.round and self.round.rules else self.options.rules


def take_snapshot(tx: Transaction, table: Table) -> TableSnapshot:
    return TableSnapshot(
        **snapshot_fields(tx, table.message, table.options),
        mode=table.mode,
        phase=table.phase,
        options=table.options,
        seats=table.seats,
        host_id=table.host_id,
        locked=table.locked,
        roster=roster(table),
        why_no_seat=table.why_no_seat(),
        broke=_broke(table),
        lobby_actions=table.mode.lobby_actions(table) if table.phase.can_deal else [],
        joining_actions=table.mode.joining_actions(table),
        host_actions=table.mode.host_actions(table),
        events=table.events,
        named=players_named(tx, table.events),
        round_number=table.round_number,
        round=_round(table, table.round) if table.round else None,
        details=table.mode.details(tx, table),
    )


def _broke(table: Table) -> dict[int, Refusal]:
    def refusal(seat: Seat) -> Refusal:
        problem = BelowMinimum(table.options.min_bet, table.wallet.balance(seat.member))
        return table.wallet.refusal_when_broke(seat.member, problem)

    waiting = (seat for seat in table.seats if not table.has_live_hand(seat.member_id))
    return {seat.member_id: refusal(seat) for seat in waiting if table.is_broke(seat)}


def _round(table: Table, played: DealtRound) -> RoundSnapshot:
    record, waiting = played.record, played.state.waiting
    by_hand = {place: player for place, player in enumerate(played.lineup) if not player.automatic}
    return RoundSnapshot(
        id=played.id,
        lineup=played.lineup,
        view=played.state.view(),
        rules=record.rules,
        simulated=played.simulated,
        decision=record.decision,
        stakes=record.stakes,
        moves=_moves_open_to_any(table, played, by_hand),
        too_dear=unaffordable_moves(table, played, waiting[0]) if len(waiting) == 1 else [],
        may_move_early=any(
            played.state.early_moves(place) and not player.early_move
            for place, player in by_hand.items()
        ),
        counts=table.mode.counts(played) and not played.simulated,
        played_for=record.seats_played_for,
        commitment=commitment(record.seed),
        phrases=[phrase.hex() for phrase in record.phrases],
        results=[] if waiting else played.state.results(),
        seed=revealed_seed(record, played.state),
    )


def _moves_open_to_any(table: Table, played: DealtRound, places: Iterable[int]) -> frozenset[Move]:
    moves = frozenset[Move]()
    for place in places:
        if not moves.issuperset(played.open_moves(place)):  # or else its balance need not be read
            moves = moves.union(affordable_moves(table, played, place))
    return moves
