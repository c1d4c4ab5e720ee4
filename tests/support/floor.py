"""The house without Discord or an event loop, on a clock that the test moves."""

import re
from contextlib import contextmanager

import pytest
from sqlalchemy import select

from blackjack.house.admin import members, settings
from blackjack.house.chips import bank
from blackjack.house.games import messages, opening, persistence, pressing, timekeeping, timeouts
from blackjack.house.games.press import Press
from blackjack.house.games.snapshot import take_snapshot
from blackjack.house.operating.audit import Audit
from blackjack.house.operating.upgrade import upgrade
from blackjack.house.refusal import Refusal
from blackjack.house.tournaments import flow
from blackjack.house.transaction import Member, Transaction
from blackjack.store.database import Database
from blackjack.store.queries import due
from blackjack.store.schema import games
from blackjack.values.due import Shown
from blackjack.values.shards import Shards
from cogs.views.game_message import game_payload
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

_BEHIND = select(games).where(games.c.redraw_at.is_not(None), games.c.status == "open")


class Floor:
    def __init__(self, url):
        self.url = url
        self.database = Database(url)
        upgrade(self.database)
        self.now = NOON
        self.reminders = []
        self.cut_off = False
        self._message_id = 1_000

    def run(self, operation, *args, guild=GUILD, **kwargs):
        with self.database.transaction(guild) as db:
            return operation(Transaction(db, guild, self.now, self.now), *args, **kwargs)

    def open(self, member, mode=None, bet=None, channel=1, guild=GUILD, private=None):
        self._message_id += 1
        request = opening.Request(
            member, channel, mode, bet and str(bet), True, self._message_id, private=private
        )
        return self._posted(self.run(opening.open_game, request, guild=guild).snapshot)

    def post(self, operation, member, *args, channel=1):
        """For any other request that is answered with a game."""
        self._message_id += 1
        request = opening.Request(member, channel, command_id=self._message_id)
        return self._posted(self.run(operation, request, *args).snapshot)

    def _posted(self, game):
        self._identify(game.guild_id, game.game_id, self._message_id)
        self.show_everything()
        return self.look(game)

    def _identify(self, guild, game_id, key):
        posted = messages.Posted(key, self._message_id)
        for older in self.run(messages.destination, game_id, posted, guild=guild).posts[:-1]:
            self.run(messages.forget_post, game_id, older.key, guild=guild)

    def send_unsent(self):
        """Give a message to each game that is to be sent through its channel."""
        for guild, game_id in self.rows("SELECT guild_id, id FROM games WHERE message_id IS NULL"):
            if target := self.run(messages.destination, game_id, guild=guild):
                self._message_id += 1
                self._identify(guild, game_id, target.live.key)

    def look(self, game):
        def snapshot(tx):
            found = persistence.load_if_readable(tx, game.game_id)
            return found and take_snapshot(tx, found)

        return self.run(snapshot, guild=game.guild_id)

    def show_everything(self):
        """Discord confirms every open game's newest state, unless the test has it `cut_off`."""
        with self.database.transaction(0) as db:
            rows = [] if self.cut_off else db.execute(_BEHIND).all()
            shown = {row.id: Shown(row.version, row.message_id, self.now) for row in rows}
            due.mark_shown(db, shown, self.now)

    def press(self, member, game, name, *, detail=None, typed="", after=1):
        """Press a button as it stood in the snapshot `game`, `after` so many seconds."""
        self.now += after
        if detail is None:
            detail = {
                "join": game.options.min_bet if game.mode.takes_bets else 0,
                **dict.fromkeys(("again", "half-bet", "double-bet", "close"), 0),
                "add-bot": sum(seat.is_bot for seat in game.seats),
            }.get(name, game.round.decision if game.round else 0)
        press = Press(
            member,
            self.now,
            game.game_id,
            game.round_number,
            game.message_id,
            is_on_a_private_message=game.is_private,
        )
        after_it = self.run(
            pressing.take_press, parse_action(name, detail, typed), press, guild=game.guild_id
        )
        self.show_everything()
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
        self.show_everything()
        while found := self.run(lambda tx: due.to_wake(tx.db, Shards(), end, 1)):
            ((guild, _, game_id, at),) = found
            self.now = max(self.now, at)
            if reminder := self.run(timeouts.wake, game_id, flow.end_stage, guild=guild):
                self.reminders.append(reminder)
            if not self.cut_off:
                self.send_unsent()
            self.show_everything()
        self.now = end
        self.run(timekeeping.look_ahead, timekeeping.Report(Shards()))

    def restart(self, down_for=0):
        self.database.close()
        self.database = Database(self.url)
        self.now += down_for
        self.run(timekeeping.look_ahead, timekeeping.Report(Shards(), interrupted={0}))

    def balance(self, member, guild=GUILD):
        return self.run(bank.account_of, member, guild=guild).balance / 10

    def set_balance(self, member, chips):
        self.run(members.adjust_chips, ADMIN, member, int((chips - int(self.balance(member))) * 10))

    def set(self, **changes):
        self.run(settings.set_options, ADMIN, changes)

    def rows(self, query):
        with self.database.reading() as db:
            return db.exec_driver_sql(query).all()

    def audit(self):
        with self.database.reading() as db:
            return list(Audit().problems(db))


def ranks(game, place=0, hand=0):
    return " ".join(card.rank for card in game.round.view.seats[place].hands[hand].cards)


def names(game):
    return [name_of(seat, ENGLISH) for seat in game.seats]


def text(game):
    return game_payload(game, ENGLISH).text.replace(AS_TEXT, "")


def labels(game):
    return [button.label for row in game_payload(game, ENGLISH).rows for button in row]


@contextmanager
def refused(reason):
    """The block raises a refusal whose English matches `reason`."""
    with pytest.raises(Refusal) as caught:
        yield
    assert re.search(reason, refusal_text(caught.value, ENGLISH))
