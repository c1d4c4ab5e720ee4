"""Members who play whatever their table's message offers, tidily or not."""

import asyncio
import re
from collections import deque

from tests.support.fake_members import GUILDS, MANAGE_SERVER, FakeMember

MODES = ("solo", "casino", "table", "shared casino")

_SEATING = ("Join", "Change bet", "Play for chips")
MOVES = {"Hit": 5, "Stay": 5, "Double": 1, "Split": 9, "Surrender": 0.3}
MOVES |= {"Insurance": 1, "No insurance": 3}


async def fund_everyone(discord, **settings):
    for guild_id in GUILDS:
        admin = FakeMember(discord, 1, 1, guild_id, MANAGE_SERVER)
        assert await admin.slash("blackjack-admin set", starting_chips=1_000_000, **settings)


class Party:
    """The members of one table, in a channel of their own."""

    def __init__(self, discord, number, random, mode=None):
        self.discord, self.random = discord, random
        self.mode = mode or MODES[number % len(MODES)]
        self.channel_id = 1_000 + number
        guild_id = GUILDS[number // len(MODES) % len(GUILDS)]
        size = random.randint(2, 4) if self.mode in ("table", "shared casino") else 1
        *self.members, self.stranger = (
            FakeMember(discord, 10 * self.channel_id + n, self.channel_id, guild_id)
            for n in range(size + 1)
        )
        self._old_ids = deque(maxlen=12)

    @property
    def message(self):
        messages = reversed(self.discord.messages[self.channel_id].values())
        return next((message for message in messages if message.buttons), None)

    async def open(self, member=0):
        if self.mode == "casino":
            return await self.members[member].slash("blackjack", bet="100")
        return await self.members[member].slash("blackjack", mode=self.mode.split()[-1])

    def next_press(self, message):
        """Who would press what to move the game on; None if it is the timer's turn."""
        buttons, text = message.buttons, message.content
        lines = {
            m: found[0]
            for m in self.members
            if (found := re.findall(rf"(?m)^(?:▶ )?\*\*{m.name}\*\*(?: [`·].*)?$", text))
        }
        absent = [m for m in self.members if m not in lines or "has left" in lines[m]]
        join = next((label for label in buttons if label.startswith("Join")), None)
        if moves := [label for label in MOVES if label in buttons]:
            asked = re.search(r"(?m)^(?:Your turn|Insurance), .*", text)
            due = [m for m in lines if asked is None or f"**{m.name}**" in asked[0]]
            (label,) = self.random.choices(moves, [MOVES[move] for move in moves])
            return (self.random.choice(due), label) if due else None
        if join and absent:
            return self.random.choice(absent), join
        if "Start" in buttons:
            return next(((m, "Start") for m, line in lines.items() if "· host" in line), None)
        unready = [member for member, line in lines.items() if "ready with" not in line]
        label = next((each for each in buttons if each.startswith(("Play again", "Bet"))), None)
        return (self.random.choice(unready), label) if unready and label else None

    async def step(self):
        """One tidy press. Returns its answers, as `mischief` does."""
        if (message := self.message) is None:
            await self.open()
            return []
        if (choice := self.next_press(message)) is None:
            return []
        member, label = choice
        self._old_ids.append((member, message, message.buttons[label]))
        answer = await member.press(message, label)
        if answer and not answer.is_update and "`/blackjack" in answer.content:
            # Removed, or with a hand at an older table: the refusal says to use the command.
            await self.open(self.members.index(member))
        return [answer]

    async def mischief(self):
        """A repeated, outdated or stranger's press, or one of the rarer buttons."""
        message, member = self.message, self.random.choice(self.members)
        choice = message and self.next_press(message)
        if not choice or not self._old_ids:
            return await self.step()
        kind = self.random.choices(range(5), (4, 3, 3, 3, 1))[0]
        if kind == 0:
            return await asyncio.gather(*(choice[0].press(message, choice[1]) for _ in range(3)))
        if kind == 1:
            member, message, custom_id = self.random.choice(self._old_ids)
            return [await member.press(message, custom_id=custom_id)]
        if kind == 2:
            labels = [label for label in message.buttons if not label.startswith(_SEATING)]
            return [await self.stranger.press(message, self.random.choice(labels))]
        if kind == 3:
            return await self._any_button(member, message)
        await self.open()
        return []

    async def _any_button(self, member, message):
        label = self.random.choice([each for each in message.buttons if each != "Play for chips"])
        answer = await member.press(message, label)
        if answer and label == "Change bet" and "custom_id" in answer.data:
            typed = self.random.choice(("10", "0.25k", "55", "nonsense"))
            return [answer, await member.submit(message, answer, typed)]
        if answer and label == "More" and answer.message.buttons:
            tool = self.random.choice(list(answer.message.buttons))
            return [answer, await member.press(answer.message, tool)]
        return [answer]
