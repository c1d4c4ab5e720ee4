"""The members of one channel who hold tournament after tournament."""

import asyncio
import re
from datetime import timedelta

from discord.utils import utcnow

from tests.support.crowd import MOVES
from tests.support.fake_members import GUILDS, MANAGE_MESSAGES, MANAGE_SERVER, FakeMember


class Field:
    """It stands in for a `Party`."""

    def __init__(self, discord, number, random, size=6, rounds=3):
        self.discord, self.random, self.rounds = discord, random, rounds
        self.channel_id = channel_id = 5_000 + number
        guild_id, first_id = GUILDS[number % len(GUILDS)], 1_000 * channel_id
        self.host = FakeMember(
            discord, first_id, channel_id, guild_id, MANAGE_SERVER | MANAGE_MESSAGES
        )
        self.members = [
            FakeMember(discord, first_id + n, channel_id, guild_id) for n in range(1, size + 1)
        ]
        self._tables = {}  # by member: their qualifier's message
        self._entered = set()

    @property
    def board(self):
        return self._newest_with("Cancel")

    @property
    def message(self):
        """The final's, while there is one."""
        return self._newest_with("More")

    async def open(self):
        self._tables.clear()
        return await self.host.slash("tournament", rounds=self.rounds, prize=100)

    async def open_by_a_series(self):
        """End any series here, and begin one whose first sign-up opens at once."""
        self._tables.clear()
        overview = await self.host.slash("blackjack-admin show")
        if mine := overview and re.search(rf"`(\d)` <#{self.channel_id}>", overview.content):
            await self.host.press(overview.message, f"End series {mine[1]}")
        soon = f"{utcnow() + timedelta(hours=2):%I:%M%p}"
        await self.host.slash("tournament", at=soon, weekly=True, rounds=self.rounds, prize=100)
        await asyncio.sleep(2)

    async def step(self):
        """Everyone who has something to press does. Returns their answers."""
        board, final = self.board, self.message
        if board is None:
            self._entered.clear()
            await self.random.choice((self.open, self.open_by_a_series))()
            return []
        if "Play" not in board.buttons:
            return await self._sign_up(board)
        if "the final" in board.content.splitlines()[0] and final is None:
            return [await self.random.choice(self.members).press(board, "Play")]
        acting = (self._at_the_final(m, final) if final else self.qualify(m) for m in self.members)
        return [answer for answers in await asyncio.gather(*acting) for answer in answers]

    mischief = step

    async def qualify(self, member):
        table, board = self._tables.get(member), self.board
        if table and "qualifier is done" in table.content:
            return []
        if table and table.buttons:
            return [await member.press(table, self._choose(table))]
        if board is None or "Play" not in board.buttons:
            return []
        answer = await member.press(board, "Play")
        if answer and answer.message is not board:  # or else the table is a follow-up
            self._tables[member] = answer.message
        return [answer]

    async def call_off(self):
        question = await self.host.press(self.board, "Cancel")
        if question and question.message and "End the tournament" in question.message.buttons:
            await self.host.press(question.message, "End the tournament")

    async def _sign_up(self, board):
        waiting = [member for member in self.members if member not in self._entered]
        if not waiting or "Enter" not in board.buttons:
            return [await self.host.press(board, "Start")] if "Start" in board.buttons else []
        answers = await asyncio.gather(*(member.press(board, "Enter") for member in waiting))
        self._entered.update(m for m, answer in zip(waiting, answers, strict=True) if answer)
        return answers

    async def _at_the_final(self, member, final):
        asked = re.search(r"(?m)^(?:Your turn|Insurance), .*", final.content)
        line = re.search(rf"(?m)^\*\*{member.name}\*\*.*", final.content)
        may_bet = line and not re.search("ready with|out of chips", line[0])
        is_due = f"**{member.name}**" in asked[0] if asked else may_bet
        return [await member.press(final, self._choose(final))] if is_due and final.buttons else []

    def _choose(self, table):
        if moves := [label for label in MOVES if label in table.buttons]:
            return self.random.choices(moves, [MOVES[move] for move in moves])[0]
        bets = (label for label in table.buttons if label.startswith(("Play again", "Bet ")))
        return next(bets, "More")

    def _newest_with(self, label):
        messages = reversed(self.discord.messages[self.channel_id].values())
        return next((message for message in messages if label in message.buttons), None)
