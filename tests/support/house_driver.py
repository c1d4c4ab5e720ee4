"""The house and the real delivery loop, without Discord, on a clock that the test moves."""

import re
from contextlib import contextmanager, suppress
from itertools import count
from math import inf
from types import SimpleNamespace

import pytest
from sqlalchemy import Engine, event

from blackjack.house import games
from blackjack.house.admin import members, settings
from blackjack.house.chips import bank
from blackjack.house.live import storage, timer
from blackjack.house.live.repair import Posted
from blackjack.house.live.requests import Command, Press
from blackjack.house.operating.audit import Audit
from blackjack.house.operating.upgrade import upgrade
from blackjack.house.refusal import Refusal
from blackjack.house.stats import grading
from blackjack.house.tables import opening
from blackjack.house.tables.press import take_press
from blackjack.house.transaction import Member, Transaction
from blackjack.odds import worker
from blackjack.store.database import Database
from blackjack.store.queries import due
from blackjack.values.shards import Shards
from cogs.commands.play import ON_THE_PANEL
from cogs.delivery.confirmations import Confirmations
from cogs.delivery.edit_locks import EditLock
from cogs.delivery.redraws import Redraws
from cogs.delivery.routes import Delivered
from cogs.views.games import game_payload
from cogs.views.ids import parse_action
from cogs.views.language import ENGLISH
from cogs.views.names import name_of
from cogs.views.refusals import refusal_text
from cogs.views.words import AS_TEXT

GUILD = 7 << 22
NOON = 1_800_014_400.0
ANN, BO, CY, DI, ED = (
    Member(101 + n, name) for n, name in enumerate(["Ann", "Bo", "Cy", "Di", "Ed"])
)
ADMIN = Member(100, "Admin", is_moderator=True)


class _WillingDiscord:
    """Stands in for `Routes`, `Drawings` and `Reminders`: every request succeeds at once."""

    def __init__(self):
        self.ids = count(1_001)
        self.shown = {}  # each game's latest snapshot

    def make(self, game, *_):
        return None

    make_left_behind = make

    async def show(self, game, drawing, post, *, may_send):
        self.shown[game.game_id] = game
        return Delivered(post.id or next(self.ids))

    async def delete_post(self, *_):
        pass

    leave_behind = delete_post

    def delete_if_spent(self, game):
        pass


class HouseDriver:
    def __init__(self, url):
        self.url = url
        self.database = Database(url)
        upgrade(self.database)
        self.now = NOON
        self.reminders = []
        self.cut_off = False  # from Discord, so that nothing is shown
        self._discord = discord = _WillingDiscord()
        self._confirmations = Confirmations(lambda: self.now, on_news=lambda: None)

        async def run(guild, operation, *args, **kwargs):
            return self.run(operation, *args, guild=guild, **kwargs)

        house = SimpleNamespace(run=run, clock=lambda: self.now)
        metrics = SimpleNamespace(discord_failures=SimpleNamespace(inc=pytest.fail))
        services = SimpleNamespace(house=house, metrics=metrics)
        self._redraws = Redraws(services, discord, discord, self._confirmations, discord)

    def run(self, operation, *args, guild=GUILD, **kwargs):
        with self.database.transaction(guild) as db:
            return operation(Transaction(db, guild, self.now, self.now), *args, **kwargs)

    def open(self, member, mode=None, bet=None, channel=1, guild=GUILD, private=None):
        choices = opening.Choices(mode, bet and str(bet), private)
        return self.post(opening.open_table, member, choices, channel=channel, guild=guild)

    def post(self, operation, member, *args, channel=1, guild=GUILD, locale=""):
        """Run an operation that is answered with a game's message, and return the game."""
        command = Command(member, channel, next(self._discord.ids), locale=locale)
        game = self.run(operation, command, *args, guild=guild).snapshot
        posted = Posted(command.id, command.id)
        if self.cut_off:
            self.run(games.destination, game.game_id, posted, guild=guild)
        else:
            self._redraw(guild, game.game_id, posted, shown=(game.version, command.id))
        self.deliver()
        return self.look(game)

    def look(self, game):
        """The game as it stands now, or as it was last shown if it has closed and gone."""

        def snapshot(tx):
            found = storage.if_readable(games.load, tx, game.game_id)
            return found and games.take_snapshot(tx, found)

        return self.run(snapshot, guild=game.guild_id) or self._discord.shown.get(game.game_id)

    def deliver(self):
        """Tick until every redraw that is due has been shown. Return the games to wake."""
        while True:
            report = timer.TickReport(Shards(), shown=self._confirmations.take())
            work = self.run(timer.tick, report, guild=0)
            if self.cut_off or not work.redraws:
                return work.wakes
            for each in work.redraws:
                self._redraw(each.guild_id, each.game_id)

    def _redraw(self, guild, game_id, posted=None, shown=None):
        redrawing = self._redraws.redraw(guild, game_id, EditLock(shown=shown), posted)
        with suppress(StopIteration):
            redrawing.send(None)  # nothing in it waits, so it needs no event loop
            pytest.fail("a redraw waited")

    def press(self, member, game, name, *, detail=None, typed="", after=1):
        """Press a button as it stood in the snapshot `game`, `after` so many seconds."""
        self.now += after
        if detail is None:
            detail = {
                "join": game.options.min_bet if game.mode.takes_bets else 0,
                **dict.fromkeys(("again", "half-bet", "double-bet", "close"), 0),
                "add-bot": sum(seat.is_bot for seat in game.seats),
            }.get(name, game.round.decision if game.round else 0)
        action = parse_action(name, detail, typed)
        press = Press(
            member,
            self.now,
            game.game_id,
            game.round_number,
            None if isinstance(action, ON_THE_PANEL) else game.message_id,
            is_on_a_private_message=game.is_private,
        )
        after_it = self.run(take_press, action, press, guild=game.guild_id)
        if not self.cut_off:
            self._redraw(game.guild_id, game.game_id)
        self.deliver()
        return after_it

    def casino(self, *members, bet=100):
        """A table at which all of them have just been dealt in."""
        game = self.open(members[0], "casino")
        for member in members[1:]:
            game = self.press(member, game, "join")
        for member in reversed(members):
            game = self.press(member, game, "bet", typed=str(bet))
        return game

    def table(self, *members):
        game = self.open(members[0], "table")
        for member in members[1:]:
            game = self.press(member, game, "join")
        return game

    def wait(self, seconds):
        """Let time pass, serving each deadline when it falls due."""
        end = self.now + seconds
        while True:
            wakes = self.deliver()
            for each in wakes:
                if reminder := self.run(games.wake, each.game_id, guild=each.guild_id):
                    self.reminders.append(reminder)
            if not wakes:
                if self.now >= end:
                    return
                self.now = max(self.now, min(self.run(self._next_due, guild=0), end))

    def _next_due(self, tx):
        if self.cut_off:
            return min((each.at for each in due.to_wake(tx.db, Shards(), inf, 1)), default=inf)
        return due.earliest(tx.db, Shards())

    def restart(self, down_for=0):
        self.database.close()
        self.database = Database(self.url)
        self.now += down_for
        self.run(timer.tick, timer.TickReport(Shards(), interrupted={0}))

    def grade(self):
        """Grade the rounds that wait for it, with the coach's sums done on the spot."""

        async def judge(positions):
            return list(map(worker.judge, positions))

        async def expected_gain(rules):
            return 0.0

        coach = SimpleNamespace(judge=judge, expected_gain=expected_gain)
        with pytest.raises(StopIteration) as done:
            grading.grade(coach, self.run(grading.ungraded, Shards())).send(None)
        self.run(grading.store_grades, done.value.value, [])

    def balance(self, member, guild=GUILD):
        return self.run(bank.account_of, member, guild=guild).balance / 10

    def set_balance(self, member, chips):
        self.run(members.adjust_chips, ADMIN, member, int((chips - int(self.balance(member))) * 10))

    def set(self, **changes):
        self.run(settings.set_options, ADMIN, changes)

    def rows(self, query):
        with self.database.reading() as db:
            return db.exec_driver_sql(query).all()

    @contextmanager
    def statements(self):
        """Collect the SQL that is run meanwhile."""
        seen = []

        def note(_connection, _cursor, statement, *_):
            seen.append(statement)

        event.listen(Engine, "before_cursor_execute", note)
        try:
            yield seen
        finally:
            event.remove(Engine, "before_cursor_execute", note)

    def audit(self):
        with self.database.reading() as db:
            return list(Audit().problems(db))


def ranks(game, place=0, hand=0):
    return " ".join(card.rank for card in game.round.view.seats[place].hands[hand].cards)


def names(game):
    return [name_of(seat, ENGLISH) for seat in game.seats]


def text(game):
    return game_payload(game, ENGLISH).text.replace(AS_TEXT, "").replace("\xa0", " ")


def labels(game):
    return [button.label for row in game_payload(game, ENGLISH).rows for button in row]


@contextmanager
def refused(reason):
    """The block raises a refusal whose English matches `reason`."""
    with pytest.raises(Refusal) as caught:
        yield
    assert re.search(reason, refusal_text(caught.value, ENGLISH))
