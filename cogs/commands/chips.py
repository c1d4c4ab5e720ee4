"""`/balance` with its roles, `/daily` and `/break`."""

from contextlib import suppress

import discord
from discord import app_commands

from blackjack.errors import DatabaseUnavailableError
from blackjack.house.breaks import MAX_BREAK_DAYS, take_a_break
from blackjack.house.chips import gifts, purchases
from blackjack.house.chips.refusals import PurchaseUnderWay, RoleCannotBeBought
from blackjack.house.transaction import AlreadyServed
from blackjack.values.reward import Reward
from blackjack.values.shards import NO_GUILD

from ..delivery.roles import Outcome
from ..dispatch.interactions import language_of, member_of, server_of
from ..dispatch.replies import reply_privately, rewrite
from ..dispatch.roles import role_problem
from ..views.chips import breaks, rewards
from ..views.chips.balance import balance_text, gift_text
from ..views.ids import Button
from .base import Cog, for_servers, served


class Chips(Cog):
    def set_up(self) -> None:
        self.router.route(Button.BREAK, self._confirm_break)
        self.router.route(Button.REWARD, self._ask_to_buy)
        self.router.route(Button.BUY, self._buy)

    @app_commands.command(description="Your play chips in this server.")
    @for_servers
    @served
    async def balance(self, interaction: discord.Interaction) -> None:
        guild_id, language = server_of(interaction), language_of(interaction)
        found = await self.house.run(guild_id, gifts.balance, member_of(interaction))
        guild = interaction.client.get_guild(guild_id)
        names = {
            reward: role.name
            for reward in await self.house.run(guild_id, purchases.offered)
            if guild and (role := guild.get_role(reward.role_id))
        }
        menu = rewards.rewards_menu(names, language)
        await reply_privately(interaction, balance_text(*found, language), view=menu)

    @app_commands.command(description="Take today's free chips, or a few more if you have run out.")
    @for_servers
    @served
    async def daily(self, interaction: discord.Interaction) -> None:
        house = self.house.once_for(interaction.id)
        gift = await house.run(server_of(interaction), gifts.take_daily, member_of(interaction))
        await reply_privately(interaction, gift_text(gift, language_of(interaction)))

    @app_commands.command(
        name="break",
        description="Take a break from games with chips, in every server. Asks first.",
    )
    @app_commands.describe(days="For how long. Nobody can end it early.")
    @served
    async def ask_for_a_break(
        self, interaction: discord.Interaction, days: app_commands.Range[int, 1, MAX_BREAK_DAYS]
    ) -> None:
        text, buttons = breaks.question(days, language_of(interaction))
        await reply_privately(interaction, text, view=buttons)

    async def _confirm_break(self, interaction: discord.Interaction, days: int) -> None:
        until = await self.house.run(NO_GUILD, take_a_break, interaction.user.id, days)
        await rewrite(interaction, content=breaks.begun(until, language_of(interaction)), view=None)

    async def _ask_to_buy(
        self, interaction: discord.Interaction, role_id: int, price: int, days: int
    ) -> None:
        reward, member = Reward(role_id, price, days), member_of(interaction)
        has_role = _has_buyable_role(interaction, role_id)
        held = await self.house.run(
            server_of(interaction), purchases.check, member, reward, has_role=has_role
        )
        text, buttons = rewards.question(reward, held, interaction.id, language_of(interaction))
        await reply_privately(interaction, text, view=buttons)

    async def _buy(
        self, interaction: discord.Interaction, role_id: int, price: int, days: int, asked_in: int
    ) -> None:
        reward, member, language = (
            Reward(role_id, price, days),
            member_of(interaction),
            language_of(interaction),
        )
        house, has_role = self.house.once_for(asked_in), _has_buyable_role(interaction, role_id)
        try:
            of = await house.run(
                server_of(interaction), purchases.buy, member, reward, has_role=has_role
            )
        except AlreadyServed:
            raise PurchaseUnderWay from None
        text = rewards.waiting_text(language)
        with suppress(DatabaseUnavailableError):  # it is paid for, and will be settled later
            outcome, ends_at = await self.display.roles.settle(of)
            if outcome is Outcome.GIVEN:
                text = rewards.given_text(role_id, ends_at, language)
            elif outcome is Outcome.REFUNDED:
                text = rewards.refunded_text(language)
        await rewrite(interaction, content=text, view=None)


def _has_buyable_role(interaction: discord.Interaction, role_id: int) -> bool:
    """Whether the member has the role already. Refuses one that may not be sold now."""
    if role_problem(interaction.client.get_guild(server_of(interaction)), role_id):
        raise RoleCannotBeBought
    return isinstance(interaction.user, discord.Member) and bool(interaction.user.get_role(role_id))
