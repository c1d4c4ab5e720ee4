"""The promises that every run of the evening is held to."""

from collections import defaultdict
from contextlib import contextmanager
from itertools import chain

import pytest
from sqlalchemy import select

from blackjack.house.games import load, take_snapshot
from blackjack.house.tables import timeouts
from blackjack.house.tables.snapshot import TableSnapshot
from blackjack.house.transaction import Transaction
from blackjack.store.database import Database
from blackjack.store.schema import games
from cogs.delivery import drawing
from cogs.views.games import game_payload
from cogs.views.language import ENGLISH
from tests.support.snapshots import without_times


def _look(content, button_ids):
    return without_times(content), tuple(button_ids)


def _look_of_message(message):
    return _look(message.content, message.buttons.values())


def _look_of_payload(payload):
    return _look(payload.text, (button.custom_id for row in payload.rows for button in row))


class Watch:
    def __init__(self, world):
        self.world = world
        self.problems = []
        self._database = Database(world.url)
        self.idle_turns = 0
        self._states = defaultdict(list)  # by look: the snapshots that have it
        self._version_on = {}  # by message: the earliest version that it can be showing
        self._turn_shown_at = {}  # by game, round and decision

    @contextmanager
    def watching(self):
        def note_payload(game, language):
            payload = game_payload(game, language)
            self._states[_look_of_payload(payload)].append(game)
            return payload

        def check_time_out(tx, game):
            if game.live_round:
                self._check_idle_move(game, game.message.clock.wait)
            time_out(tx, game)

        time_out = timeouts._time_out
        self.world.discord.on_change = self._note_change
        with self._database, pytest.MonkeyPatch.context() as patch:
            patch.setattr(drawing, "game_payload", note_payload)
            patch.setattr(timeouts, "_time_out", check_time_out)
            yield self

    def open_games(self):
        with self._database.reading() as db:
            rows = db.execute(select(games).where(games.c.status == "open")).all()
            for row in rows:
                tx = Transaction(db, row.guild_id, self.world.clock.utcnow().timestamp())
                game = load(tx, row.id)
                yield game, _look_of_payload(game_payload(take_snapshot(tx, game), ENGLISH))

    def messages_by_game(self):
        """Those that have buttons."""
        found = defaultdict(list)
        public = (self.world.tables(channel_id) for channel_id in list(self.world.discord.messages))
        for message in chain(*public, self.world.private_tables()):
            found[self._states[_look_of_message(message)][0].game_id].append(message)
        return found

    def what_is_amiss(self):
        """Each open game must have one message with buttons, showing its newest state."""
        wanted, found = (
            {game.message.game_id: look for game, look in self.open_games()},
            self.messages_by_game(),
        )
        amiss = dict.fromkeys(found.keys() - wanted.keys(), "buttons on a closed game")
        for game_id, look in wanted.items():
            if len(found[game_id]) != 1:
                amiss[game_id] = f"{len(found[game_id])} live messages"
            elif _look_of_message(found[game_id][0]) != look:
                amiss[game_id] = "an old state on its message"
        return amiss

    def _note_change(self, message):
        states = self._states.get(_look_of_message(message))
        if not states:
            return
        before = self._version_on.get(message.id, 0)
        versions = [state.version for state in states if state.version >= before]
        if not versions:
            self.problems.append(f"a message went back to: {message.content}")
        self._version_on[message.id] = min(versions, default=0)
        game = states[0]
        if isinstance(game, TableSnapshot) and game.round and game.phase.in_play:
            turn = (game.game_id, game.round_number, game.round.decision)
            self._turn_shown_at.setdefault(turn, self.world.clock.elapsed)

    def _check_idle_move(self, game, wait):
        self.idle_turns += 1
        now = self.world.clock.elapsed
        shown_at = self._turn_shown_at.get((game.id, wait.round_number, wait.decision), now)
        outages = [*self.world.outages, self.world.api_outage]
        dead = sum(max(0, min(end, now) - max(start, shown_at)) for start, end in outages)
        had, owed = now - shown_at - dead, timeouts.allowance(game).seconds
        if had < owed:
            self.problems.append(f"an idle move after {had:.1f} s of a {owed} s turn")
