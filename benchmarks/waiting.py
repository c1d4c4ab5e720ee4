"""How many moves a casino table of four waits for, with and without first moves pressed early."""

import asyncio
import re
from tempfile import TemporaryDirectory

from blackjack.house.operating.upgrade import upgrade
from blackjack.odds.coach import Coach
from blackjack.store.database import Database
from tests.support.fake_members import MANAGE_SERVER, FakeMember, Message
from tests.support.world import World, world

ROUNDS = 1_000
SEATS = 4


def choose(member: FakeMember, text: str) -> str | None:
    """Hit to 12, or to 17 against a 7 or better. None for a hand with nothing to decide."""
    hand = re.search(rf"\*\*{member.name}\*\* `.*?` \*\*(?:soft )?(\d+)\*\*", text)
    enough = 12 if re.search(r"Dealer `[2-6]", text) else 17
    return hand and ("Hit" if int(hand[1]) < enough else "Stay")


async def play_round(table: Message, members: list[FakeMember], *, early: bool) -> int:
    """Return how many presses came from a member for whom the others were waiting."""

    def is_awaited(member: FakeMember) -> bool:
        return f"▶ **{member.name}**" in table.content

    for member in members:
        if "No insurance" in table.buttons:  # all answer at once, so it is not counted
            await member.press(table, "No insurance")
    if early and "Stay" in table.buttons:
        first = next(place for place, member in enumerate(members) if is_awaited(member))
        for member in members[first + 1 :]:
            if move := choose(member, table.content):
                await member.press(table, move)
    waited = 0
    while "Stay" in table.buttons:
        member = next(filter(is_awaited, members))
        await member.press(table, choose(member, table.content))
        waited += 1
    return waited


async def moves_waited_for(running: World, channel_id: int, *, early: bool) -> float:
    members = [running.member(channel_id + n, channel_id) for n in range(SEATS)]
    table = (await members[0].slash("blackjack", mode="casino")).message
    for member in members[1:]:
        await member.press(table, "Join (10)")
    waited = 0
    for _ in range(ROUNDS):
        for member in members:
            if "Change bet" in table.buttons and f"**{member.name}** · ready" not in table.content:
                await member.press(table, next(iter(table.buttons)))  # Bet, or Play again
        while "The deal comes" in table.content:  # noqa: ASYNC110
            await asyncio.sleep(1)
        waited += await play_round(table, members, early=early)
    return waited / ROUNDS


async def main() -> None:
    with TemporaryDirectory() as folder:
        url = f"sqlite:///{folder}/bot.db"
        with Database(url) as database:
            upgrade(database)
        async with world(url, Coach(), validate=False) as running:
            admin = running.member(1, permissions=MANAGE_SERVER)
            await admin.slash("blackjack-admin set", starting_chips=1_000_000)
            in_turn = await moves_waited_for(running, 100, early=False)
            early = await moves_waited_for(running, 200, early=True)
    print(f"Moves waited for in a round, over {ROUNDS:,} rounds of {SEATS} seats")
    print(f"{in_turn:.2f} if each waits for their turn, {early:.2f} if each presses at the deal")
    print(f"{early / in_turn:.2f} times as many")


if __name__ == "__main__":
    asyncio.run(main())
