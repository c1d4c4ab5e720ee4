"""A table as its message shows it. Nothing hidden is in here, so nothing hidden can be drawn."""

from msgspec import Struct

from blackjack.engine.proof import revealed_seed
from blackjack.engine.round import Move, Result
from blackjack.engine.rules import Rules
from blackjack.engine.shuffle import commitment
from blackjack.engine.view import View
from blackjack.house.live.snapshot import Snapshot, snapshot_fields
from blackjack.house.options import Options
from blackjack.house.tables.actions import Action
from blackjack.house.tables.dealt_round import DealtRound
from blackjack.house.tables.events import Event
from blackjack.house.tables.phases import Phase
from blackjack.house.tables.players import ERASED_ID, Player, Seat
from blackjack.house.tables.rounds import affordable_moves
from blackjack.house.tables.table import Table, TableMode
from blackjack.house.transaction import Transaction
from blackjack.store.queries import accounts


class RoundSnapshot(Struct, frozen=True):
    id: int
    lineup: list[Player]
    view: View
    rules: Rules | None
    simulated: bool
    decision: int
    moves: frozenset[Move]  # open to at least one of the seats on turn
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
    has_free_seat: bool
    newcomers: list[Seat]
    undecided: list[Seat]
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
        players = [*self.seats, *(self.round.lineup if self.round else ())]
        return len({player.member_id for player in players}) <= 1 and len(players) <= 2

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
        has_free_seat=table.has_free_seat,
        newcomers=table.newcomers,
        undecided=table.undecided,
        lobby_actions=table.mode.lobby_actions(table) if table.phase.can_deal else [],
        joining_actions=table.mode.joining_actions(table),
        host_actions=table.mode.host_actions(table),
        events=table.events,
        named=_named(tx, table.events),
        round_number=table.round_number,
        round=_round(table, table.round) if table.round else None,
        details=table.mode.details(tx, table),
    )


def _named(tx: Transaction, events: list[Event]) -> dict[int, Player]:
    references = {reference for event in events for reference in (event.who, event.by)}
    named = {bot_id: Player(bot_id) for bot_id in references if bot_id < 0}
    if account_ids := [reference for reference in references if reference > 0]:
        for account in accounts.by_ids(tx.db, account_ids):
            named[account.id] = Player(account.user_id or ERASED_ID, account.name)
    return named


def _round(table: Table, played: DealtRound) -> RoundSnapshot:
    record, waiting = played.record, played.state.waiting
    return RoundSnapshot(
        id=played.id,
        lineup=played.lineup,
        view=played.state.view(),
        rules=record.rules,
        simulated=played.simulated,
        decision=record.decision,
        moves=frozenset(
            move for place in waiting for move in affordable_moves(table, played, place)
        ),
        counts=table.mode.counts(played) and not played.simulated,
        played_for=record.seats_played_for,
        commitment=commitment(record.seed),
        phrases=[phrase.hex() for phrase in record.phrases],
        results=[] if waiting else played.state.results(),
        seed=revealed_seed(record, played.state),
    )
