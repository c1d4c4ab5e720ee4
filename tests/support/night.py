"""A tournament on the house's floor, without Discord."""

from blackjack.house.games import persistence
from blackjack.house.games.phases import Phase
from blackjack.house.games.snapshot import take_snapshot
from blackjack.house.tournaments import entering, hosting
from blackjack.house.transaction import Member
from tests.support.floor import ADMIN

FIELD = [Member(201 + number, name) for number, name in enumerate("ABCDEF")]

# One seat's rounds, for `Night.round`: it stays if it is asked.
BLACKJACK, WIN, PUSH, LOSS = "A 7 K 7", "10 9 10 9", "10 9 8 9", "10 9 7 9"


class Night:
    def __init__(self, floor, stack, entrants, rounds=3, prize=0):
        self.floor, self.stack = floor, stack
        terms = hosting.Terms(rounds, 5, prize * 10)
        self._board = floor.post(hosting.open_tournament, ADMIN, terms, True)
        self.id = self._board.game_id
        for member in FIELD[:entrants]:
            floor.now += 1
            self.do(entering.enter, member)

    @property
    def board(self):
        return self.floor.look(self._board)

    @property
    def stage(self):
        return self.board.contest.tournament.stage

    @property
    def standings(self):
        return [(each.name, each.chips // 10) for each in self.board.contest.standings]

    @property
    def final(self):
        ((game_id,),) = self.floor.rows("SELECT id FROM games WHERE mode = 'final'")
        return self.floor.run(lambda tx: take_snapshot(tx, persistence.load(tx, game_id)))

    def do(self, operation, member, *args):
        result = self.floor.run(operation, member, self.id, *args)
        self.floor.send_unsent()
        self.floor.show_everything()
        return result

    def start(self):
        self.do(hosting.start, ADMIN)
        return self

    def table(self, member):
        return self.floor.post(entering.play, member, self.id)

    def qualify(self, member, *rounds, bet=100, move="stay"):
        table = self.table(member)
        for cards in rounds:
            self.stack(cards)
            table = self.floor.press(member, table, "bet", typed=str(bet))
            if table.phase.in_play:
                table = self.floor.press(member, table, move)
        return table

    def round(self, bets, cards=""):
        """A round of the final, in which all stay. Without `cards`, all push."""
        self.stack(cards)
        final = before = self.final
        for member, bet in bets.items():
            final = self.floor.press(member, final, "bet", typed=str(bet))
        if final.round_number == before.round_number:
            self.floor.wait(final.deadline - self.floor.now + 1)
            final = self.final
        while final.phase in (Phase.PLAYING, Phase.LAST_ROUND):
            on_turn = final.round.lineup[final.round.view.waiting[0]]
            final = self.floor.press(on_turn.member, final, "stay")
        return final
