"""What the scripts share. Members act on what they see, so a fault may change how one goes."""

from asyncio import sleep

from tests.support.fake_members import MANAGE_MESSAGES, MANAGE_SERVER


class Script:
    decks = ()

    def __init__(self, world, pause):
        """`pause` is awaited after everything that a member does."""
        self.world, self.pause = world, pause
        self.skipped = []  # the presses whose buttons never came
        self.problems = []
        self.admin = world.member(1, 1, permissions=MANAGE_SERVER | MANAGE_MESSAGES)

    async def ask_for(self, game):
        """Do what brings back a game that has no message."""
        member = self.world.member(game.members[0].member_id, game.message.channel_id)
        await member.slash("blackjack", mode=game.mode.name)

    async def use_panel(self, member, label):
        panel = await self.press(member, "More")
        if panel and panel.message and label in panel.message.buttons:
            await member.press(panel.message, label)
            await self.pause()

    async def slash(self, member, command, /, **options):
        await member.slash(command, **options)
        await self.pause()

    async def submit(self, member, form, typed):
        if "custom_id" in form.data and (tables := self.world.tables(member.channel_id)):
            await member.submit(tables[-1], form, typed)
            await self.pause()

    async def press(self, member, label):
        """Press the button on the newest message that has it, if one does within a while."""
        for _ in range(8):
            for message in reversed(self.world.seen_by(member)):
                if label in message.buttons:
                    answer = await member.press(message, label)
                    await self.pause()
                    return answer
            await sleep(1)
        self.skipped.append(label)
        return None
