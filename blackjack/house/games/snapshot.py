"""A game as its message shows it. Nothing hidden is in here, so nothing hidden can be drawn."""

from msgspec import Struct

from blackjack.engine.round import Move, Result
from blackjack.engine.rules import Rules
from blackjack.engine.shuffle import commitment
from blackjack.engine.view import View
from blackjack.house.games.actions import Action
from blackjack.house.games.events import Event
from blackjack.house.games.game import ERASED_ID, DealtRound, Entrant, Game, Seat
from blackjack.house.games.modes.base import GameMode
from blackjack.house.games.phases import Phase
from blackjack.house.games.play import affordable_moves
from blackjack.house.games.tournament import SECONDS_BETWEEN_EDITS, Contest
from blackjack.house.options import Options
from blackjack.house.transaction import Transaction
from blackjack.store.queries import accounts


class RoundSnapshot(Struct, frozen=True):
    id: int
    lineup: list[Entrant]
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


class Snapshot(Struct, frozen=True):
    game_id: int
    guild_id: int
    channel_id: int
    message_id: int | None  # of the live message, if it is known
    has_older_messages: bool
    was_posted: bool  # some message of it is known to exist
    locale: str
    has_channel: bool
    version: int
    mode: GameMode
    phase: Phase
    options: Options
    seats: list[Seat]
    host_id: int
    locked: bool
    is_private: bool
    has_free_seat: bool
    newcomers: list[Seat]
    undecided: list[Seat]
    lobby_actions: list[Action]
    seat_actions: list[Action]
    host_actions: list[Action]
    events: list[Event]
    named: dict[int, Entrant]  # whoever the events refer to
    deadline: float
    round_number: int
    round: RoundSnapshot | None
    with_picture: bool
    spent_reminder_id: int | None
    contest: Contest | None
    is_a_board: bool

    @property
    def seconds_between_edits(self) -> float:
        """A tournament's board changes with every round at every table, so it is paced."""
        return SECONDS_BETWEEN_EDITS if self.is_a_board else 0

    @property
    def is_lone(self) -> bool:
        return len(self.seats) <= 1 and (self.round is None or len(self.round.lineup) == 1)

    @property
    def rules(self) -> Rules:
        """The casino rules of the round on the table, or else of the next."""
        return self.round.rules if self.round and self.round.rules else self.options.rules


def take_snapshot(tx: Transaction, game: Game) -> Snapshot:
    return Snapshot(
        game_id=game.id,
        guild_id=tx.guild_id,
        channel_id=game.channel_id,
        message_id=game.message.id,
        has_older_messages=len(game.message.posts) > 1,
        was_posted=any(post.id for post in game.message.posts),
        locale=game.spoken,
        has_channel=game.has_channel,
        version=game.version,
        mode=game.mode,
        phase=game.phase,
        options=game.options,
        seats=game.seats,
        host_id=game.host_id,
        locked=game.locked,
        is_private=game.is_private,
        has_free_seat=game.has_free_seat,
        newcomers=game.newcomers,
        undecided=game.undecided,
        lobby_actions=game.mode.lobby_actions(game) if game.phase.can_deal else [],
        seat_actions=game.mode.seat_actions(game),
        host_actions=game.mode.host_actions(game),
        events=game.events,
        named=_named(tx, game.events),
        deadline=game.clock.deadline_to_show(tx.now),
        round_number=game.round_number,
        round=_round(game, game.round) if game.round else None,
        with_picture=game.message.may_attach and game.options.pictures,
        spent_reminder_id=None
        if game.clock.reminded and game.phase.in_play
        else game.message.reminder_id,
        contest=game.mode.contest(tx, game),
        is_a_board=game.is_a_board,
    )


def _named(tx: Transaction, events: list[Event]) -> dict[int, Entrant]:
    references = {reference for event in events for reference in (event.who, event.by)}
    named = {bot_id: Entrant(bot_id) for bot_id in references if bot_id < 0}
    if account_ids := [reference for reference in references if reference > 0]:
        for account in accounts.by_ids(tx.db, account_ids):
            named[account.id] = Entrant(account.user_id or ERASED_ID, account.name)
    return named


def _round(game: Game, played: DealtRound) -> RoundSnapshot:
    record, waiting = played.record, played.state.waiting
    return RoundSnapshot(
        id=played.id,
        lineup=played.lineup,
        view=played.state.view(),
        rules=record.rules,
        simulated=played.simulated,
        decision=record.decision,
        moves=frozenset(
            move for place in waiting for move in affordable_moves(game, played, place)
        ),
        counts=game.mode.counts(played) and not played.simulated,
        played_for=record.seats_played_for,
        commitment=commitment(record.seed),
        phrases=[phrase.hex() for phrase in record.phrases],
        results=[] if waiting else played.state.results(),
        seed=None if waiting else record.seed.hex(),
    )
