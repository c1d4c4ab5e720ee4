"""Members who try every command in every language, and press whatever they are shown."""

from dataclasses import replace
from itertools import count

from cogs.views.catalogues import supported_locales
from tests.support.fake_members import GUILDS, MANAGE_SERVER, USE_EXTERNAL_APPS, FakeMember
from tests.support.roles import OWNER_ID, VIP

# Each with its options, and how often it is run.
_ANYWHERE = [
    ("blackjack", {}, 4),
    ("blackjack", {"mode": "table"}, 1),
    ("blackjack", {"bet": "min"}, 4),
    ("blackjack", {"bet": "50", "private": True}, 3),
    ("challenge", {}, 3),
    ("practice", {}, 4),
    ("practice", {"rules": "european"}, 1),
    *((name, {}, 1) for name in ("stats", "history", "strategy", "fairness", "help")),
    ("mydata export", {}, 0.3),
    ("mydata delete", {}, 0.3),
]
_IN_A_SERVER = [
    *((name, {}, 1) for name in ("daily", "leaderboard")),
    ("balance", {}, 3),
    ("leaderboard", {"period": "week"}, 0.5),
    ("leaderboard", {"by": "challenge"}, 0.5),
    ("break", {"days": 1}, 0.02),
]


class Explorers:
    """It stands in for a `Party`. A third are in a server, in DMs, and on a user install."""

    message = None  # they have no one table

    def __init__(self, discord, number, random):
        self.random, self.commands = random, []
        channel_id, locales = 7_000 + number, supported_locales()
        guild_id, is_guest = (GUILDS[number % 2], None, 3 << 22)[number % 3], number % 3 == 2
        self._members = [
            FakeMember(
                discord,
                member_id,
                channel_id,
                guild_id,
                USE_EXTERNAL_APPS,
                locales[(2 * number + member_id) % len(locales)],
                member_id if is_guest else None,
            )
            for member_id in (1_000 * channel_id, 1_000 * channel_id + 1)
        ]
        is_at_home = guild_id in GUILDS
        self._admin = is_at_home and FakeMember(
            discord, OWNER_ID, channel_id, guild_id, MANAGE_SERVER
        )
        self._choices = _ANYWHERE + (_IN_A_SERVER if is_at_home else [])
        self._at = None  # a member, and the message that they are looking at

    async def step(self):
        if self._at and self._at[1].buttons and self.random.random() < 0.85:
            member, message = self._at
            answer = await member.press(message, self.random.choice(list(message.buttons)))
            if answer and answer.message and answer.message.buttons:
                self._at = (member, answer.message)
            return [answer]
        member = self.random.choice(self._members)
        if self._admin and self.random.random() < 0.2:
            member, (command, options) = self._admin, self._deed(member)
        else:
            weights = [weight for *_, weight in self._choices]
            ((command, options, _),) = self.random.choices(self._choices, weights)
        answer = await member.slash(command, **options)
        self.commands.append(command)
        self._at = answer and answer.message and (member, answer.message)
        return []

    mischief = step

    def _deed(self, member):
        newcomers = (self.random.randrange(10**17, 10**18) for _ in range(300))
        balances = "".join(f"{each},700\n" for each in newcomers).encode()
        deeds = {
            "reward": ({"role": VIP, "price": 100, "days": 1}, 3),
            "import": ({"file": balances}, 1),
            "balance": ({"member": member, "set_to": 900}, 1),
            "grant": ({"member": member, "amount": 500}, 3),
            "take": ({"member": member, "amount": 500}, 2),
            "ban": ({"member": member}, 1),
            "unban": ({"member": member}, 6),
            "log": ({}, 2),
            "show": ({}, 1),
            "reset": ({}, 0.3),
        }
        (name,) = self.random.choices(list(deeds), [weight for _, weight in deeds.values()])
        return f"blackjack-admin {name}", deeds[name][0]


class Buyers:
    """New members who each try to buy a role, one at each step. The soak runs it as a `Party`."""

    message = None

    def __init__(self, discord, guild_id):
        self._owner = FakeMember(discord, OWNER_ID, 6_000 + guild_id, guild_id, MANAGE_SERVER)
        self._ids = count(6_000_000)

    async def offer(self):
        assert await self._owner.slash("blackjack-admin reward", role=VIP, price=100, days=1)

    async def step(self):
        member = replace(self._owner, id=next(self._ids), permissions=0)
        answers = [await member.slash("balance")]
        for label in (VIP.name, "Buy"):
            message = answers[-1] and answers[-1].message
            if message and label in message.buttons:
                answers.append(await member.press(message, label))
        return answers[1:]

    mischief = step
