"""`/challenge` and `/practice`."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

import discord
from discord import app_commands

from blackjack.engine.round import Move
from blackjack.house.learning import challenge, practice
from blackjack.house.learning.practice import Topic
from blackjack.house.learning.reference import Reference
from blackjack.house.refusal import UnknownButton
from blackjack.house.transaction import Member, Transaction

from ..dispatch.failures import is_refusal
from ..dispatch.interactions import language_of, member_of
from ..dispatch.replies import rewrite, send
from ..views.coach.challenge import challenge_payload, shared_payload
from ..views.coach.questions import practice_payload
from ..views.ids import ANSWERS, Button
from .base import Cog, served
from .presets import PRESET_CHOICES, number_of, rules_numbered

P = ParamSpec("P")
T = TypeVar("T")

_TOPICS = [
    app_commands.Choice(name=topic.value, value=topic.value)
    for topic in Topic
    if topic is not Topic.NEEDED
]


class Learning(Cog):
    def set_up(self) -> None:
        self.router.route(Button.CHALLENGE, self._open_challenge)
        self.router.route(Button.CHALLENGE_ANSWER, self._answer_challenge)
        self.router.route(Button.SHARE, self._share)
        self.router.route(Button.PRACTISE, self._practise)
        self.router.route(Button.PRACTICE_ANSWER, self._answer_practice)

    @app_commands.command(description="Today's ten questions: one try, and the same for everyone.")
    @served
    async def challenge(self, interaction: discord.Interaction) -> None:
        await self._open_challenge(interaction)

    @app_commands.command(description="Learn the best casino moves, one question at a time.")
    @app_commands.describe(
        topic="What to practise. Your own mistakes come first, if left out.",
        rules="Another casino's rules. This server's, if left out.",
    )
    @app_commands.choices(topic=_TOPICS, rules=PRESET_CHOICES)
    @served
    async def practice(
        self,
        interaction: discord.Interaction,
        topic: str = Topic.NEEDED.value,
        rules: str | None = None,
    ) -> None:
        await self._practise(
            interaction, habits_first=0, preset=number_of(rules), topic=Topic(topic)
        )

    async def _open_challenge(self, interaction: discord.Interaction) -> None:
        shown = await self._run(interaction, challenge.begin)
        await self.show_privately(interaction, challenge_payload(shown, language_of(interaction)))

    async def _answer_challenge(
        self, interaction: discord.Interaction, day: int, index: int, move: int
    ) -> None:
        shown = await self._run(interaction, challenge.answer, day, index, _move(move))
        await self.show_in_place(interaction, challenge_payload(shown, language_of(interaction)))

    async def _share(self, interaction: discord.Interaction, day: int) -> None:
        language, public = language_of(interaction), await self.public_language(interaction)
        shown = await self._run(interaction, challenge.set_shared, day, is_shared=True)
        may_be_posted = False
        try:
            post = shared_payload(shown, interaction.user.display_name, public)
            await self.show_in_place(interaction, challenge_payload(shown, language))
            may_be_posted = True
            await send(interaction, is_private=False, view=post.view())
        except Exception as error:
            if is_refusal(error) or not may_be_posted:
                shown = await self._run(interaction, challenge.set_shared, day, is_shared=False)
                await rewrite(interaction, view=challenge_payload(shown, language).view())
            raise

    async def _practise(
        self,
        interaction: discord.Interaction,
        habits_first: int,
        preset: int = 0,
        *,
        topic: Topic = Topic.NEEDED,
    ) -> None:
        shown = await self._run(
            interaction,
            practice.begin,
            topic,
            rules=rules_numbered(preset),
            habits_first=bool(habits_first),
        )
        await self.show_privately(interaction, practice_payload(shown, language_of(interaction)))

    async def _answer_practice(
        self, interaction: discord.Interaction, number: int, move: int
    ) -> None:
        shown = await self._run(interaction, practice.answer, number, _move(move))
        await self.show_in_place(interaction, practice_payload(shown, language_of(interaction)))

    async def _run(
        self,
        interaction: discord.Interaction,
        operation: Callable[Concatenate[Transaction, Reference, Member, P], T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        member = member_of(interaction)
        return await self.run_with_coach(interaction, operation, member, *args, **kwargs)


def _move(place: int) -> Move:
    if not 0 <= place < len(ANSWERS):
        raise UnknownButton
    return ANSWERS[place]
