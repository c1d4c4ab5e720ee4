"""Many tables, every fault at once, and then the checks. Bounded in presses and in time."""

import asyncio
import random
import re
import sys
import time
from collections import Counter
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path

from sqlalchemy import select

from blackjack.engine.cards import face
from blackjack.house.games import from_row, take_snapshot
from blackjack.house.transaction import Transaction
from blackjack.store import schema
from blackjack.store.database import Database
from blackjack.store.queries import rounds
from blackjack.store.queries.games import get_without_lock
from cogs.views.catalogues import language_for
from cogs.views.games import game_payload
from cogs.views.ids import Button
from cogs.views.words import AS_TEXT
from tests.support.crowd import Party, fund_everyone
from tests.support.databases import audit, sql
from tests.support.entrants import Field
from tests.support.explorers import Buyers, Explorers
from tests.support.fake_members import GUILDS, MANAGE_SERVER, FakeMember, Message
from tests.support.host import lay_out_as_installed, manage, write_host
from tests.support.process import BotProcess
from tests.support.snapshots import without_times
from tests.support.standin import Failure, stand_in

_GAMES = select(schema.games, schema.rounds.c.record).outerjoin(
    schema.rounds, schema.rounds.c.id == schema.games.c.round_id
)
_PASSING = [(429, 0), (500, 0), (502, 0), (503, 0)]
_REFUSALS = [(403, 50001), (403, 50013), (400, 50083), (403, 160005)]
_DEAD_TOKEN = [(401, 50027), (404, 10015)]
_EDIT_FAULTS = [*_PASSING, *_REFUSALS, (404, 10008), (404, 10003), (429, 30046), (403, 400001)]
_FAULTS = {
    "callback": [*_PASSING, (404, 10062), (400, 40060), (403, 400001)],
    "follow-up": [*_PASSING, *_DEAD_TOKEN],
    "original": _EDIT_FAULTS + _DEAD_TOKEN,
    "edit": _EDIT_FAULTS,
    "send": [*_PASSING, *_REFUSALS],
    "delete": [*_PASSING, (404, 10008)],
    "give role": [*_PASSING, (403, 50013)],
    "take role": _PASSING,
}
_FAULT_RATES = {"callback": 0.02}  # the other kinds are rarer, and so fail more often
_SLOW = "slow request"

FAULT_KINDS = {_SLOW} | {code or status for each in _FAULTS.values() for status, code in each}


@dataclass
class Report:
    counts: Counter = field(default_factory=Counter)
    faults: Counter = field(default_factory=Counter)
    resident_mib: list = field(default_factory=list)
    problems: list = field(default_factory=list)


class Soak:
    def __init__(self, folder, url, *, tables, presses, kills, processes=1, seed=1, validate=True):
        self.folder, self.url, self.validate = folder, url, validate
        self.tables, self.presses, self.kills, self.processes = tables, presses, kills, processes
        self.random = random.Random(seed)
        self.report = Report()
        self._played_enough = asyncio.Event()
        self.reached = {}  # by game: the furthest (round, decision) that an answer has shown
        self.shown = set()  # each set of cards that an answer has shown

    async def run(self, most_seconds=7_200):
        async with AsyncExitStack() as stack, asyncio.timeout(most_seconds):
            self.discord = await stack.enter_async_context(stand_in(self.processes, self.validate))
            self.database = stack.enter_context(Database(self.url))
            self.bots = [self._bot(shard_id) for shard_id in range(self.processes)]
            await asyncio.gather(*map(stack.enter_async_context, self.bots))
            await fund_everyone(self.discord, turn_seconds=15)
            admin = FakeMember(self.discord, 1, 1, GUILDS[1], MANAGE_SERVER)
            assert await admin.slash("blackjack-admin set", rules="european")
            buyers = [Buyers(self.discord, guild_id) for guild_id in GUILDS]
            await asyncio.gather(*(each.offer() for each in buyers))
            parties = [Party(self.discord, number, self.random) for number in range(self.tables)]
            fields = [Field(self.discord, n, self.random) for n in range(1 + self.tables // 50)]
            explorers = [Explorers(self.discord, n, self.random) for n in range(self.tables // 8)]
            self.discord.trouble = self._trouble
            playing = map(self._play, [*parties, *fields, *explorers, *buyers])
            await asyncio.gather(self._sabotage(), self._watch(), *playing)
            commands = [command for each in explorers for command in each.commands]
            self.report.counts["other commands"] = len(commands)
            self.report.counts["kinds of those"] = len(set(commands))
            self.discord.trouble = None
            await self._await_repairs()
            await asyncio.gather(*map(self._finish_round, parties), *map(self._end_night, fields))
            for bot in self.bots:
                if not await self._stops_cleanly(bot):
                    self.report.problems.append(f"the bot failed:\n{bot.log[-3_000:]}")
                _, *tracebacks = _RECONNECTING.sub("", bot.log).split("Traceback")
                self.report.problems += [f"Traceback{each[:3_000]}" for each in tracebacks[:10]]
            self._check_history()
            self._check_prizes()
            self._check_roles()
        self.report.counts["resumes"] = self.discord.gateway.resumes
        self.report.problems += self.discord.problems + audit(self.url)
        return self.report

    def _bot(self, shard_id):
        shards = {"SHARD_COUNT": str(self.processes), "SHARD_IDS": str(shard_id)}
        return BotProcess(self.discord, self.folder, DATABASE_URL=self.url, **shards)

    async def _stops_cleanly(self, bot):
        bot.process.terminate()
        return await bot.exit_code() == 0

    @property
    def _progress(self):
        return self.report.counts["presses answered"] / self.presses

    async def _play(self, party):
        pause = max(self.tables / 150, 0.3)
        while self._progress < 1:
            idles = self.random.random() < 5 / self.presses + 0.002
            await self._rest(18 if idles else self.random.uniform(0, 2 * pause))
            before = self.reached.get(position_shown(party.message)[0])
            is_tidy = self.random.random() < 0.8
            for answer in await (party.step() if is_tidy else party.mischief()):
                self.report.counts["presses answered" if answer else "presses unanswered"] += 1
                if answer and answer.is_update and isinstance(party, Party | Field):
                    self._note(answer, before)
        self._played_enough.set()

    async def _rest(self, seconds):
        with suppress(TimeoutError):
            await asyncio.wait_for(self._played_enough.wait(), seconds)

    def _note(self, answer, before):
        game_id, position = position_shown(
            Message(0, 0, components=answer.data.get("components", []))
        )
        if game_id is None:
            return
        if before and before[0] == game_id and position < before[1]:
            self.report.problems.append(
                f"game {game_id} went from {before[1]} to {position}: {answer.content!r}"
            )
        self.reached[game_id] = max(self.reached.get(game_id, (game_id, ())), (game_id, position))
        if cards := _cards_in(answer.content):
            self.shown.add(cards)
            self.report.counts["answers traced"] += 1

    async def _trouble(self, kind, where):
        if self.random.random() < 0.02:
            self.report.faults[_SLOW] += 1
            await asyncio.sleep(self.random.uniform(0.2, 1.4))  # so that edits overtake each other
        possible = _FAULTS.get(kind, [])
        untried = [each for each in possible if (each[1] or each[0]) not in self.report.faults]
        rate = _FAULT_RATES.get(kind, 0.7 if untried else 0.12)
        if possible and self.random.random() < rate:
            status, code = self.random.choice(untried or possible)
            self.report.faults[code or status] += 1
            if code in (10008, 10003) and (message := self.discord.target_of(where)):
                self.discord.delete(message)
            raise Failure(status, code)

    async def _sabotage(self):
        """Kills come in the first two thirds, so that one process lives long enough to grow."""
        moments = [(self.random.uniform(0.02, 0.66), "kills") for _ in range(self.kills)]
        moments += [(self.random.uniform(0.02, 0.9), "drops") for _ in range(self.kills // 2 + 2)]
        for moment, kind in sorted(moments):
            while self._progress < moment:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            bot = self.random.choice(self.bots)
            self.report.counts[kind] += 1
            if kind == "kills":
                bot.kill()
                await bot.start()
            else:
                await self.discord.gateway.drop(bot.shard_id)
            await asyncio.sleep(2)

    async def _watch(self):
        while self._progress < 1:
            await self._rest(5)
            self._check_messages()
            alive = [bot for bot in self.bots if bot.process.poll() is None]
            self.report.resident_mib.append((self._progress, max(b.resident_mib() for b in alive)))

    def _check_messages(self):
        """Every message that the bot believes to be current is. Returns how many are pending."""
        with self.database.reading() as db:
            before = db.execute(_GAMES).all()
            wrong = {row: self._mismatch(db, row) for row in before}
        with self.database.reading() as db:
            for row in db.execute(_GAMES):
                if mismatch := wrong.get(row):
                    problem = f"game {row.id} is out of date: {mismatch}"
                    if problem not in self.report.problems:
                        self.report.problems.append(problem)
        return sum(row.redraw_at is not None for row in before)

    def _mismatch(self, db, row):
        message = self.discord.messages[row.channel_id].get(row.message_id)
        if message is None or not row.reachable or row.redraw_at is not None:
            return None
        tx = Transaction(db, row.guild_id, 0)
        self.report.counts["messages compared"] += 1
        game = take_snapshot(tx, from_row(tx, get_without_lock(db, row.guild_id, row.id)))
        newest = game_payload(game, language_for(game.locale)).text
        if without_times(message.content) == without_times(newest):
            return None
        return f"it shows {message.content!r}, and not {newest!r}"

    async def _await_repairs(self):
        for _ in range(120):
            if not self._check_messages():
                return
            await asyncio.sleep(0.5)
        self.report.problems.append("some messages were never repaired")

    async def _finish_round(self, party):
        refusals = set()
        for attempt in range(150):
            if party.message is None or not attempt:
                answer = await party.open(attempt % len(party.members))
                if answer and answer.message.ephemeral:
                    refusals.add(answer.content)
                    self.report.counts["last openings refused"] += 1
            elif party.message.content.startswith("###") and "`" in party.message.content:
                return
            else:
                answers = filter(None, await party.step())
                refusals |= {each.content for each in answers if not each.is_update}
            await asyncio.sleep(0.6)
        self.report.problems.append(f"stuck: {party.message and party.message.content} {refusals}")

    async def _end_night(self, night):
        """Whatever stage a tournament has reached, it can be ended, and its tables close."""
        its_games = (
            f"SELECT id FROM games WHERE status = 'open' AND channel_id = {night.channel_id}"
        )
        for _ in range(60):
            if not sql(self.url, its_games):
                return
            await (night.call_off() if night.board else night.open())
            await asyncio.sleep(1)
        self.report.problems.append(f"the tournament in channel {night.channel_id} is stuck")

    def _check_prizes(self):
        ((trophies,),) = sql(self.url, "SELECT sum(trophies) FROM accounts")
        ((prizes,),) = sql(self.url, "SELECT count(*) FROM ledger WHERE kind = 'prize'")
        ((self.report.counts["tournament rounds"],),) = sql(
            self.url, "SELECT count(*) FROM rounds WHERE wallet <> 'bank'"
        )
        self.report.counts["trophies"] = int(trophies)
        if prizes != trophies:
            self.report.problems.append(f"{prizes} prizes for {trophies} trophies")

    def _check_roles(self):
        """Whoever has paid has the role or is about to, and nobody else has it."""
        stored = sql(self.url, "SELECT guild_id, user_id, paid, buyer_id FROM purchases")
        unsettled = {(each[0], each[1]) for each in stored if each.paid or not each.buyer_id}
        paid = sql(
            self.url,
            "SELECT guild_id, user_id FROM accounts WHERE user_id IS NOT NULL AND 0 > "
            "(SELECT sum(amount) FROM ledger WHERE account_id = accounts.id AND kind = 'reward')",
        )
        self.report.counts["roles bought"] = len(paid)
        wrong = (set(map(tuple, paid)) ^ self.discord.holders) - unsettled
        self.report.problems += [
            f"{each} has both the role and the chips, or neither" for each in wrong
        ]

    def _check_history(self):
        """Every state that a press was answered with lies on the way to its round's end."""
        with self.database.reading() as db:
            overdue = select(schema.games.c.id).where(schema.games.c.wake_at < time.time() - 15)
            self.report.problems += [f"game {each} is overdue" for each in db.scalars(overdue)]
            for stored in db.scalars(select(schema.rounds.c.record)):
                self.report.counts["rounds"] += 1
                record = rounds.decode(stored)
                shown, game = self.shown, record.deal()
                shown.discard(_cards_on(game))
                for step in record.steps:
                    game.play(step.seat, step.move)
                    shown.discard(_cards_on(game))
                last = _cards_on(game)  # a result leaves out those who have bet again, or gone
                for count in range(len(last)):
                    shown.difference_update(combinations(last, count))
        self.report.problems += [f"lost: {each}" for each in self.shown]


class SoakInAHost(Soak):
    """The same, as an extension in somebody else's bot."""

    def _bot(self, _):
        folder = Path(self.folder)
        settings = {"PYTHONPATH": str(lay_out_as_installed(folder / "packages"))}
        command = (sys.executable, write_host(folder, its_balance="coins"))
        return BotProcess(
            self.discord, folder, command, BLACKJACK_DATABASE_URL=self.url, **settings
        )

    async def _stops_cleanly(self, bot):
        await manage(FakeMember(self.discord, 1), "unload")
        return bot.process.poll() is None


# discord.py logs this, with a traceback, when it mends a dropped gateway connection.
_RECONNECTING = re.compile(r"Attempting a reconnect.*\nTraceback")


def position_shown(message):
    """A message's game, and its round and decision; a finished round comes after all of those."""
    ids = [each.split(":") for each in message.buttons.values()] if message else []
    named = {each[1]: each[2:] for each in ids if len(each) == 5}
    if "more" not in named:  # such as the question before a table is closed
        return None, ()
    game_id, round_number, _ = named["more"]
    if "stay" in named:
        return game_id, (int(round_number), int(named["stay"][2]))
    # Play again is not offered once everybody is ready, but Change bet still is.
    is_over = "again" in named or Button.CHANGE_BET in named
    return game_id, (int(round_number), 1_000 if is_over else -1)


def _cards_in(text):
    hands = re.findall(
        r"(?m)^(?:↳ )?(?:▶ )?(?:\*\*[\w ]+\*\* |Dealer )?`([^`]*[♥♦♣♠])`", text.replace(AS_TEXT, "")
    )
    return tuple(hands)


def _cards_on(game):
    view = game.view()
    hands = [view.dealer, *(hand for seat in view.seats for hand in seat.hands)]
    return tuple(" ".join(map(face, hand.cards)) for hand in hands if hand and hand.cards)
