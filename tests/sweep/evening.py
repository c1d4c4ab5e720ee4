"""An evening in every mode that members can choose."""

from asyncio import sleep

from tests.sweep.script import Script

TURN_SECONDS = 30


class Evening(Script):
    decks = (
        "10 10 9",  # left alone
        "2 3 10 9",  # solo
        "5 10 8",
        "8 A 8 6 3 10 10",  # the casino, alone
        "10 10 9 K 9 8",  # the casino, shared
        "10 9 9 8",
        "10 10 10 6 9 9 4",  # the table
        "10 10 10 10 9 8",
    )

    async def play(self):
        await self.slash(self.admin, "blackjack-admin set", turn_seconds=TURN_SECONDS)
        for scene in (
            self.left_alone,
            self.solo,
            self.casino_alone,
            self.casino_shared,
            self.table,
        ):
            await scene()

    async def left_alone(self):
        await self.slash(self.world.member(10, 5), "blackjack")
        await sleep(1_205)  # the result goes by token, and the closing through the channel
        await self.pause()

    async def solo(self):
        ann = self.world.member(11, 10)
        await self.slash(ann, "blackjack")
        await self.press(ann, "Hit")
        await self.press(ann, "Hint")
        await self.slash(ann, "blackjack")  # moves the hand down
        await self.press(ann, "Stay")
        await self.use_panel(ann, "Verify")
        await self.slash(ann, "blackjack")  # leaves the result behind
        await self.press(ann, "Stay")

    async def casino_alone(self):
        bo = self.world.member(12, 20)
        await self.slash(bo, "blackjack", bet="100")
        for label in ("Insurance", "Split", "Double"):
            await self.press(bo, label)
        await self.slash(self.admin, "blackjack-admin grant", member=bo, amount=50)  # a redraw
        await self.press(bo, "Stay")

    async def casino_shared(self):
        cy, di = self.world.member(13, 30), self.world.member(14, 30)
        await self.slash(cy, "blackjack", mode="casino")
        await self.press(di, "Join (10)")
        if form := await self.press(cy, "Change bet"):
            await self.submit(cy, form, "50")
        await self.press(di, "Stay")  # ahead of her turn
        await sleep(TURN_SECONDS + 2)  # Cy is reminded, and then played for
        await self.press(di, "Play again (same bet)")
        await sleep(23)  # the countdown deals without Cy
        await self.press(di, "Stay")

    async def table(self):
        ed, flo = self.world.member(15, 40), self.world.member(16, 40)
        await self.slash(ed, "blackjack", mode="table")
        await self.slash(flo, "blackjack", mode="table")
        for member, label in ((ed, "Add bot"), (ed, "Start"), (ed, "Hit"), (flo, "Stay")):
            await self.press(member, label)
        await self.press(ed, "Stay")
        await self.press(ed, "Simulate")
        await sleep(9)
        for tool in ("Lock table", "Close table"):
            await self.use_panel(ed, tool)
