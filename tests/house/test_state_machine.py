"""Random members, channels, timeouts, admins and restarts, against the promises that must hold."""

import re
from collections import Counter
from contextlib import suppress
from itertools import count, product
from random import Random

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from blackjack.engine import shuffle
from blackjack.engine.round import MAX_SEATS, Move
from blackjack.house.admin import reset
from blackjack.house.admin.members import adjust_chips
from blackjack.house.chips import gifts
from blackjack.house.privacy import retention
from blackjack.house.privacy.erasure import erase
from blackjack.house.refusal import Refusal
from blackjack.house.tables import storage
from blackjack.house.tables.advice import Advised, PressButton, UseCommand, WaitFor
from blackjack.house.tables.phases import Phase
from blackjack.store.queries import rounds
from blackjack.values.shards import Shards
from cogs.views.games import game_payload
from cogs.views.ids import action_id
from cogs.views.language import ENGLISH
from cogs.views.names import name_of
from cogs.views.table.buttons import action_label
from tests.support.databases import empty_database
from tests.support.house_driver import ADMIN, ANN, BO, CY, DI, ED, HouseDriver, labels, names, text

MEMBERS = {member.id: member for member in (ANN, BO, CY, DI, ED)}
members = st.sampled_from(list(MEMBERS.values()))
picks = st.integers(0, 50)
bets = st.sampled_from(["10", "15", "250", "half", "all"])

_BUTTONS = {
    "solo": ["again", "hit", "stay"],
    "table": ["join", "leave", "start", "again", "simulate", "add-bot", "hit", "stay", "close"],
    "casino": [
        "join",
        "join",
        "again",
        "half-bet",
        "double-bet",
        "sit-out",
        "bet",
        "leave",
        "lock",
        "close",
        *Move,
    ],
}


def most_lines(game):
    hands = [len(seat.hands) for seat in game.round.view.seats] if game.round else []
    players = {each.member_id for each in game.seats + (game.round.lineup if game.round else [])}
    split_hands = sum(count for count in hands if count > 1)
    about_the_table = 5  # the result, the dealer, what comes next, the sitting and the news
    return about_the_table + max(len(players), len(hands)) + split_hands


def seat_of(game, member):
    return next((seat for seat in game.seats if seat.member_id == member.id), None)


def check_line(game, name, line):
    """Hold one line of the roster to the seat of that name, or to the lack of one."""
    seat = next((seat for seat in game.seats if name_of(seat, ENGLISH) == name), None)
    if seat is None:
        assert "has left" in line or game.round.simulated
        return
    goes_on = not (seat.removed or game.phase.is_ending)
    claims = {
        "has left": False,
        "· host": seat.member_id == game.host_id,
        f"ready with {ENGLISH.chips(seat.bet)}": seat.ready and goes_on,
        f"next bet {ENGLISH.chips(seat.bet)}": not seat.ready and goes_on,
        "sitting out": seat.sitting_out and not seat.ready,
        "leaves after this round": seat.removed,
        "plays from the next round": goes_on and "`" not in line,
    }
    assert [claim for claim, holds in claims.items() if claim in line and not holds] == []
    for start in ("ready with", "next bet"):
        assert (start in line) == (f"{start} {ENGLISH.chips(seat.bet)}" in line)
    assert ("ready with" in line) == (seat.ready and goes_on)


class Evening(RuleBasedStateMachine):
    def __init__(self, kind, folder, once, seen):
        super().__init__()
        self.empty = empty_database(kind, folder)
        url = self.empty.__enter__()
        once.prepare(url)
        self.house = HouseDriver(url)
        self.seen = seen
        self.tried = set()  # a move not yet tried comes first, so that a short run has them all
        self.snapshots = []  # old ones too, for outdated presses

    def attempt(self, action, *args, **kwargs):
        with suppress(Refusal):
            self.snapshots.append(action(*args, **kwargs))

    def press(self, member, game, name, **details):
        """Press a button. If that is refused with advice, follow it."""
        try:
            self.snapshots.append(self.house.press(member, game, name, **details))
        except Advised as refusal:
            self.follow(member, self.house.look(game), refusal.advice)
        except Refusal:
            pass

    def follow(self, member, game, advice):
        """Do as advised. Nothing here may be refused."""
        self.seen["advised", type(advice)] += 1
        match advice:
            case PressButton(table, action):
                _, name, _, _, detail = action_id(action, 0, 0).split(":")
                assert action_label(table, action, ENGLISH) in labels(game)
                after = self.house.press(member, game, name, detail=int(detail), typed="min")
                assert after.version > game.version
                assert seat_of(after, member)
                self.snapshots.append(after)
            case UseCommand(mode):
                self.snapshots.append(other := self.house.open(member, mode, None, game.channel_id))
                assert other.game_id != game.game_id
                assert seat_of(other, member)
            case WaitFor.THE_DEAL:
                seat = seat_of(game, member)
                assert not seat.removed
                assert not game.phase.is_ending
                assert seat.ready or not game.mode.takes_bets
            case WaitFor.THE_ROUND:
                assert game.phase is Phase.PLAYING
                assert seat_of(game, member)
                assert self.house.balance(member) * 10 >= game.options.min_bet

    def live(self):
        latest = {game.game_id: game for game in self.snapshots}.values()
        return [
            game for game in map(self.house.look, latest) if game and game.phase is not Phase.CLOSED
        ]

    @initialize()
    def a_shared_table(self):
        self.snapshots.append(self.house.casino(ANN, BO, CY))

    @rule(member=members, mode=st.sampled_from(list(_BUTTONS)), bet=bets, channel=st.integers(1, 2))
    def command(self, member, mode, bet, channel):
        self.attempt(self.house.open, member, mode, bet if mode == "casino" else None, channel)

    @rule(member=members, age=picks, button=picks, bet=bets)
    def press_anything(self, member, age, button, bet):
        game = self.snapshots[-1 - age % len(self.snapshots)]
        name = _BUTTONS[game.mode.name][button % len(_BUTTONS[game.mode.name])]
        self.press(member, game, name, typed=bet)

    @rule(buttons=st.sampled_from([("join", "stay"), ("stay",), ("again",)]))
    def everyone_presses(self, buttons):
        """Those with no business to do so too, which is how most advice comes about."""
        for game in self.live():
            for member, button in product(reversed(MEMBERS.values()), buttons):
                if (game := self.house.look(game)).phase is not Phase.CLOSED:
                    self.press(member, game, button)

    @rule(choices=st.lists(picks, min_size=2, max_size=8))
    def play_on(self, choices):
        for choice in choices:
            for game in self.live():
                if game.phase.in_play and not game.round.simulated:
                    moves = sorted(set(game.round.moves) - self.tried or game.round.moves)
                    self.tried.add(move := moves[choice % len(moves)])
                    member = MEMBERS[game.round.lineup[game.round.view.waiting[0]].member_id]
                    self.press(member, game, move)
                elif game.phase is Phase.BETWEEN:
                    seat = min(game.seats, key=lambda seat: (seat.is_bot, seat.ready))
                    self.press(MEMBERS[seat.member_id], game, "again")

    @rule(member=members, pick=picks)
    def moderator_removes(self, member, pick):
        game = self.snapshots[pick % len(self.snapshots)]
        moderator = ED._replace(is_moderator=True)
        if game.mode.is_shared:
            self.press(moderator, game, "remove", detail=member.id)

    @rule(seconds=st.sampled_from([5, 21, 61]), down_for=st.sampled_from([None, 0, 500]))
    def time_passes(self, seconds, down_for):
        if down_for is not None:
            self.house.restart(down_for)
        self.house.wait(seconds)

    @rule(member=members, what=st.integers(0, 6), number=st.integers(1, 8))
    def something_else(self, member, what, number):
        run = self.house.run
        with suppress(Refusal):
            [
                lambda: run(adjust_chips, ADMIN, member, number * 1_000),
                lambda: run(adjust_chips, ADMIN, member, -number * 1_000),
                lambda: run(reset.reset_economy, ADMIN, run(reset.resets_so_far)),
                lambda: self.house.set(decks=number, blackjack_pays="6:5", min_bet=number * 30),
                lambda: run(gifts.take_daily, member),
                lambda: run(erase, member.id, guild=0),
                lambda: run(retention.prune, Shards(), 90),
            ][what]()

    @invariant()
    def chips_are_conserved_and_no_round_pays_twice(self):
        given = self.house.rows("SELECT amount FROM ledger WHERE kind NOT IN ('stake', 'payout')")
        replays = [
            rounds.decode(stored).replay()
            for (stored,) in self.house.rows("SELECT record FROM rounds")
        ]
        won = sum(
            r.returned - r.staked for game in replays if not game.waiting for r in game.results()
        )
        held = self.house.rows("SELECT balance + in_play FROM accounts")
        assert sum(chips for (chips,) in held) == sum(amount for (amount,) in given) + won
        assert self.house.audit() == []

    @invariant()
    def the_roster_is_the_seats(self):
        for game in self.live():
            shown = text(game)
            lines = re.findall(r"(?m)^(?:▶ )?\*\*([\w ]+)\*\*((?: [`·].*)?)$", shown)
            listed = [name for name, _ in lines]
            assert set(listed) >= set(names(game)), shown
            assert len(set(listed)) == len(listed), shown
            assert game.phase.in_play or len(listed) <= MAX_SEATS, shown
            for name, line in lines:
                check_line(game, name, line)
                if "next bet" in line or "out of chips" in line:
                    (member,) = (each for each in MEMBERS.values() if each.name == name)
                    is_broke = self.house.balance(member) * 10 < game.options.min_bet
                    assert is_broke == ("out of chips" in line), shown
            for seat in game.seats:
                gone = rf"\*\*{seat.name}\*\* (left|lost the seat)"
                assert seat.removed or not re.search(gone, shown), shown

    @invariant()
    def nothing_hidden_shows(self):
        for snapshot in self.live():
            game = self.house.run(storage.load, snapshot.game_id)
            words, _, rows, picture = game_payload(snapshot, ENGLISH)
            shown = words + picture.alt_text + repr(snapshot)
            assert not game.next_seed or game.next_seed not in shown
            assert sum(map(len, rows)) <= 8
            assert len(words.splitlines()) <= most_lines(snapshot), words
            if played := game.live_round:
                assert played.record.seed.hex() not in shown
                if played.has_stakes:
                    assert sum(map(shown.count, "♥♦♣♠")) == len(played.state.drawn) - 1
                    assert snapshot.round.view.dealer.cards == (played.state.dealer.cards[0],)

    def teardown(self):
        try:
            self.house.wait(2_500)
            assert self.live() == []
            assert self.house.rows("SELECT id FROM rounds WHERE ended_at IS NULL") == []
            assert self.house.rows("SELECT * FROM seats") == []
            assert self.house.audit() == []
            for (stored,) in self.house.rows("SELECT record FROM rounds"):
                self.seen.update((step.move, step.idle) for step in rounds.decode(stored).steps)
        finally:
            self.house.database.close()
            self.empty.__exit__(None, None, None)


def test_an_evening_at_the_tables(database_url, tmp_path, monkeypatch, once):
    kind, seen = database_url.partition(":")[0], Counter()

    def evening():
        game_ids = count(1)
        monkeypatch.setattr(shuffle.secrets, "token_bytes", Random(1).randbytes)
        monkeypatch.setattr(shuffle.secrets, "randbits", lambda _: next(game_ids))
        return Evening(kind, tmp_path, once, seen)

    limits = settings(
        max_examples=25 if kind == "sqlite" else 6,
        stateful_step_count=25,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(evening, settings=limits)
    assert {move for move, _ in seen} >= {"hit", "stay", "double", "surrender"}
    assert seen["stay", True]
    assert seen["advised", PressButton]
    assert seen["advised", UseCommand]
    assert seen["advised", WaitFor]
