"""A tournament, from its sign-up to its podium, and the first night of a weekly series."""

from asyncio import sleep
from dataclasses import replace

from blackjack.house.tournaments.tournament import Tournament
from tests.support.databases import sql
from tests.sweep.script import Script

CHANNEL = 10
PRIZE = 500


class GameNight(Script):
    decks = ("10 9 10 9", "A 7 K 7", "A 7 K 7", "A 7 K 7", "10 9 8 9", "10 9 9 10 8 9", "", "")

    async def play(self):
        self.host = replace(self.admin, channel_id=CHANNEL)
        ann, bo, *_ = field = [self.world.member(11 + n, CHANNEL) for n in range(5)]
        await self.slash(self.host, "tournament", rounds=3, prize=PRIZE)
        for member in field:
            await self.press(member, "Enter")
        await self.press(self.host, "Start")
        for label in ("Play", "Bet 10", "Stay", "Play again (10)", "Play again (10)"):
            await self.press(ann, label)
        for label in (
            "Play",
            "Bet 10",
            "Play again (10)",
        ):  # and this hand is still in play at the bell
            await self.press(bo, label)
        await self.wait_for("Blackjack · Final")
        await self.press(bo, "Play")  # moves the final down
        for label in ("Bet 10", "Play again (10)"):
            for member in (ann, bo):
                await self.press(member, label)
            if label == "Bet 10":
                await self.press(ann, "Stay")
                await self.press(bo, "Stay")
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


class WeeklyNight(GameNight):
    """It starts by itself at 08:03, three minutes in, and a moderator calls it off."""

    decks = ()

    async def play(self):
        self.host = replace(self.admin, channel_id=CHANNEL)
        await self.slash(self.host, "tournament", at="08:03", weekly=True, rounds=3)
        for number in (11, 12):
            await self.press(self.world.member(number, CHANNEL), "Enter")
        await self.wait_for("Blackjack · Final")
        await sleep(15)
        question = await self.press(self.host, "Cancel")
        await self._press_in(question, "End the tournament")
        await self._press_in(await self.host.slash("blackjack-admin show"), "End series 1")
        await self.wait_for(None)
        calls = [m for m in self.world.discord.messages[CHANNEL].values() if "<@11>" in m.content]
        nights = sql(self.world.url, "SELECT id FROM tournaments WHERE series_id IS NOT NULL")
        if len(nights) != 1 or len(calls) > 1:
            self.problems.append(f"{len(nights)} nights, and {len(calls)} mentions")
        if not calls:
            self.skipped.append("the mention")

    async def _press_in(self, answer, label):
        if answer and answer.message and label in answer.message.buttons:
            await self.host.press(answer.message, label)
        else:
            self.skipped.append(label)
        await self.pause()
