"""A tournament, played through a `HouseDriver`."""

from blackjack.house.live.requests import Command
from blackjack.house.tables import storage
from blackjack.house.tables.phases import Phase
from blackjack.house.tables.snapshot import take_snapshot
from blackjack.house.tournaments import entry, hosting, schedule
from blackjack.house.tournaments.terms import Terms
from blackjack.house.tournaments.typed_times import TypedTime
from blackjack.house.transaction import Member
from cogs.views.language import ENGLISH
from cogs.views.notation import time_words
from tests.support.house_driver import ADMIN

FIELD = [Member(201 + number, name) for number, name in enumerate("ABCDEF")]

# One seat's rounds, for `TournamentDriver.round`: it stays if it is asked.
BLACKJACK, WIN, PUSH, LOSS = "A 7 K 7", "10 9 10 9", "10 9 8 9", "10 9 7 9"


A_WINS = "10 9 9 10 8 9"  # of two seats, the first has 20 and the second 17, against 18
BOTH_LOSE = "9 9 9 8 8 9"


def at(typed, **terms):
    return Terms(at=TypedTime(typed, time_words(ENGLISH)), **terms)


def begin_series(house, typed="fri 20:00", opener=ADMIN, channel=1, **terms):
    return house.run(schedule.begin, Command(opener, channel), at(typed, **terms), True).series


def trophies(house):
    return house.rows("SELECT name, trophies FROM accounts WHERE trophies > 0 ORDER BY name")


def all_is_closed(house):
    return house.rows("SELECT id FROM games WHERE status <> 'closed'") == []


class TournamentDriver:
    def __init__(self, house, stack, entrants, rounds=3, prize=0, opener=ADMIN):
        self.house, self.stack = house, stack
        terms = Terms(rounds, 5, prize * 10)
        self._opened = house.post(hosting.open_tournament, opener, terms, opener is ADMIN)
        self.id = self._opened.game_id
        for member in FIELD[:entrants]:
            house.now += 1
            self.do(entry.enter, member)

    @property
    def snapshot(self):
        return self.house.look(self._opened)

    @property
    def stage(self):
        return self.snapshot.stage

    @property
    def standings(self):
        return [(each.name, each.chips // 10) for _, each in self.snapshot.standings]

    @property
    def places(self):
        return {stack.name: place for place, stack in self.snapshot.standings}

    @property
    def final(self):
        ((game_id,),) = self.house.rows("SELECT id FROM games WHERE mode = 'final'")
        return self.house.run(lambda tx: take_snapshot(tx, storage.load(tx, game_id)))

    def do(self, operation, member, *args):
        result = self.house.run(operation, member, self.id, *args)
        self.house.deliver()
        return result

    def start(self):
        self.do(hosting.start, ADMIN)
        return self

    def table(self, member):
        return self.house.post(entry.play, member, self.id)

    def qualify(self, member, *rounds, bet=100, move="stay"):
        table = self.table(member)
        for cards in rounds:
            self.stack(cards)
            table = self.house.press(member, table, "bet", typed=str(bet))
            if table.phase.in_play:
                table = self.house.press(member, table, move)
        return table

    def round(self, bets, cards=""):
        """A round of the final, in which all stay. Without `cards`, all push."""
        self.stack(cards)
        final = before = self.final
        for member, bet in bets.items():
            final = self.house.press(member, final, "bet", typed=str(bet))
        if final.round_number == before.round_number:
            self.house.wait(final.deadline - self.house.now + 1)
            final = self.final
        while final.phase in (Phase.PLAYING, Phase.LAST_ROUND):
            on_turn = final.round.lineup[final.round.view.waiting[0]]
            final = self.house.press(on_turn.member, final, "stay")
        return final
