"""A tournament, from its sign-up to its podium."""

from asyncio import sleep
from dataclasses import replace

from blackjack.house.tournaments.tournament import Tournament
from tests.support.databases import sql
from tests.sweep.script import Script

CHANNEL = 10
PRIZE = 500


class GameNight(Script):
    decks = ("10 9 10 9", "A 7 K 7", "A 7 K 7", "10 9 8 9", "10 9 9 9 9 10", "", "")

    async def play(self):
        self.host = replace(self.admin, channel_id=CHANNEL)
        ann, bo, *_ = field = [self.world.member(11 + n, CHANNEL) for n in range(5)]
        await self.slash(self.host, "tournament", rounds=3, prize=PRIZE)
        for member in field:
            await self.press(member, "Enter")
        await self.press(self.host, "Start")
        for label in ("Play", "Bet 10", "Stay", "Play again (10)", "Play again (10)"):
            await self.press(ann, label)
        for label in ("Play", "Bet 10"):  # and this hand is still in play at the bell
            await self.press(bo, label)
        await self.wait_for("Blackjack · Final")
        await self.press(ann, "Bet 10")
        await self.wait_for("Your turn")
        await self.press(ann, "Stay")
        await self.press(bo, "Play")  # moves the final down
        await self.wait_for(None)
        self.check_the_prize()

    async def wait_for(self, text):
        """Or until the tournament is over, which it must be within the hour."""
        for _ in range(720):
            is_shown = text and any(text in each.content for each in self.world.tables(CHANNEL))
            if is_shown or not sql(self.world.url, "SELECT id FROM games WHERE status = 'open'"):
                return
            await sleep(4)
            await self.pause(insist=True)
        self.problems.append("the tournament never ended")

    def check_the_prize(self):
        """It is paid once and whole, unless a fault kept everyone from playing."""
        paid = [
            row[0] for row in sql(self.world.url, "SELECT amount FROM ledger WHERE kind = 'prize'")
        ]
        ((trophies,),) = sql(self.world.url, "SELECT sum(trophies) FROM accounts")
        if len(paid) != trophies or (paid and not 0 <= PRIZE * 10 - sum(paid) < len(paid)):
            self.problems.append(f"{trophies} trophies, and prizes of {paid}")
        if not paid:
            self.skipped.append("the prize")

    async def ask_for(self, game):
        if isinstance(game, Tournament):
            await self.host.slash("tournament")
        elif boards := [each for each in self.world.tables(CHANNEL) if "Play" in each.buttons]:
            await self.world.member(game.members[0].member_id, CHANNEL).press(boards[-1], "Play")
