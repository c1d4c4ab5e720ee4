"""A tournament, played through a `HouseDriver`."""

from blackjack.house.tables import storage
from blackjack.house.tables.phases import Phase
from blackjack.house.tables.snapshot import take_snapshot
from blackjack.house.tournaments import entry, hosting
from blackjack.house.transaction import Member
from tests.support.house_driver import ADMIN

FIELD = [Member(201 + number, name) for number, name in enumerate("ABCDEF")]

# One seat's rounds, for `TournamentDriver.round`: it stays if it is asked.
BLACKJACK, WIN, PUSH, LOSS = "A 7 K 7", "10 9 10 9", "10 9 8 9", "10 9 7 9"


class TournamentDriver:
    def __init__(self, house, stack, entrants, rounds=3, prize=0):
        self.house, self.stack = house, stack
        terms = hosting.Terms(rounds, 5, prize * 10)
        self._opened = house.post(hosting.open_tournament, ADMIN, terms, True)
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
        return [(each.name, each.chips // 10) for each in self.snapshot.standings]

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
