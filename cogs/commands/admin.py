"""`/blackjack-admin`."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Concatenate, Literal, ParamSpec, TypeVar

import discord
from discord import app_commands
from discord.app_commands import Range

from blackjack.engine.chips import TENTHS
from blackjack.engine.rules import MAX_DECKS
from blackjack.errors import DatabaseUnavailableError
from blackjack.house import admin_log
from blackjack.house.admin import members, offers, reset, settings
from blackjack.house.chips.refusals import BotsHoldNoChips, RoleCannotBeOffered
from blackjack.house.options import MAX_TURN_SECONDS, MIN_TURN_SECONDS
from blackjack.house.refusal import NothingToSet
from blackjack.house.time_zones import zones_like
from blackjack.house.transaction import Member, Transaction
from blackjack.values.reward import Reward

from ..dispatch.interactions import language_of, managed_server, member_of
from ..dispatch.replies import reply_privately, rewrite
from ..dispatch.roles import offering_problem
from ..views.admin import replies as views
from ..views.admin.log import log_payload
from ..views.catalogues import own_name, supported_locales
from ..views.ids import Button
from ..views.payload import Payload
from .admin_imports import AdminImports
from .admin_pages import AdminPages
from .base import Cog, served
from .play import MODE_CHOICES
from .presets import PRESET_CHOICES

P = ParamSpec("P")
T = TypeVar("T")

_OPENERS = "auto"
_MAX_CHOICES = 25
_MAX_ZONE_LENGTH = 50
_LANGUAGES = [
    app_commands.Choice(name="the language of whoever opens the game", value=_OPENERS),
    *(app_commands.Choice(name=own_name(locale), value=locale) for locale in supported_locales()),
][:_MAX_CHOICES]


class Admin(Cog):
    group = app_commands.Group(
        name="blackjack-admin",
        description="House rules, limits and chips for this server.",
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=False, private_channel=False
        ),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
        default_permissions=discord.Permissions(manage_guild=True),
    )

    def set_up(self) -> None:
        self.router.route(Button.RESET, self._confirm_reset)
        self.router.route(Button.LOG, self._turn_log)
        self._pages, self._imports = AdminPages(self), AdminImports(self)

    @group.command(description="This server's settings, its house edge, and how much is played.")
    @served
    async def show(self, interaction: discord.Interaction) -> None:
        await self._pages.show(interaction)

    @group.command(name="set", description="Change any of the settings, from the next round.")
    @app_commands.describe(
        rules="A whole set of casino rules. The options after it change single ones.",
        decks="Decks in the casino's shoe.",
        hit_soft_17="Whether the dealer hits a soft 17.",
        blackjack_pays="What a blackjack wins.",
        double_after_split="Whether a split hand may double.",
        surrender="Whether a hand may be given up for half the stake.",
        double_on="The totals that may double. A limit allows no soft hand.",
        max_hands="How many hands a pair may be split into.",
        resplit_aces="Whether split aces may be split again.",
        hole_card="Whether the dealer gets a second card at the deal. In Europe, it is off.",
        min_bet="The smallest bet, in chips.",
        max_bet="The largest bet, in chips.",
        starting_chips="What a new member starts with.",
        daily_chips="The day's free chips, before the streak bonus.",
        turn_seconds="The time for a turn when others wait.",
        default_mode="The mode of a game for which none is chosen.",
        pictures="Whether games show a picture of the table.",
        hints="Whether games have a Hint button.",
        private="Whether a member who plays alone does so in a message that only they see.",
        language="The language of public games.",
        timezone="The zone for tournaments' times, such as Europe/Berlin. Type your country.",
    )
    @app_commands.choices(rules=PRESET_CHOICES, default_mode=MODE_CHOICES, language=_LANGUAGES)
    @served
    async def set_options(
        self,
        interaction: discord.Interaction,
        rules: str | None = None,
        decks: Range[int, 1, MAX_DECKS] | None = None,
        hit_soft_17: bool | None = None,
        blackjack_pays: Literal["3:2", "6:5"] | None = None,
        double_after_split: bool | None = None,
        surrender: bool | None = None,
        double_on: Literal["any", "9-11", "10-11"] | None = None,
        max_hands: Literal[2, 4] | None = None,
        resplit_aces: bool | None = None,
        hole_card: bool | None = None,
        min_bet: int | None = None,
        max_bet: int | None = None,
        starting_chips: int | None = None,
        daily_chips: int | None = None,
        turn_seconds: Range[int, MIN_TURN_SECONDS, MAX_TURN_SECONDS] | None = None,
        default_mode: str | None = None,
        pictures: bool | None = None,
        hints: bool | None = None,
        private: bool | None = None,
        language: str | None = None,
        timezone: Range[str, 1, _MAX_ZONE_LENGTH] | None = None,
    ) -> None:
        guild_id = managed_server(interaction)
        given: dict[str, Any] = {
            "rules": rules,
            "decks": decks,
            "hit_soft_17": hit_soft_17,
            "blackjack_pays": blackjack_pays,
            "double_after_split": double_after_split,
            "surrender": surrender,
            "double_on": double_on,
            "max_hands": max_hands,
            "resplit_aces": resplit_aces,
            "hole_card": hole_card,
            "min_bet": min_bet and min_bet * TENTHS,
            "max_bet": max_bet and max_bet * TENTHS,
            "starting_chips": starting_chips and starting_chips * TENTHS,
            "daily_chips": daily_chips and daily_chips * TENTHS,
            "turn_seconds": turn_seconds,
            "default_mode": default_mode,
            "pictures": pictures,
            "hints": hints,
            "private": private,
            "language": "" if language == _OPENERS else language,
            "timezone": timezone,
        }
        changes = {name: value for name, value in given.items() if value is not None}
        if not changes:
            raise NothingToSet
        options = await self.house.once_for(interaction.id).run(
            guild_id, settings.set_options, member_of(interaction), changes
        )
        text = await self._pages.settings_text(interaction, options, just_saved=True)
        await reply_privately(interaction, text)

    @set_options.autocomplete("timezone")
    async def _suggest_zones(
        self, _: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        names = zones_like(typed)[:_MAX_CHOICES]
        return [app_commands.Choice(name=name, value=name) for name in names]

    @group.command(description="Give a member chips.")
    @app_commands.describe(member="Who gets them.", amount="Whole chips.")
    @served
    async def grant(
        self, interaction: discord.Interaction, member: discord.User, amount: Range[int, 1]
    ) -> None:
        await self._adjust(interaction, member, amount * TENTHS)

    @group.command(description="Take chips from a member.")
    @app_commands.describe(member="Who loses them.", amount="Whole chips.")
    @served
    async def take(
        self, interaction: discord.Interaction, member: discord.User, amount: Range[int, 1]
    ) -> None:
        await self._adjust(interaction, member, -amount * TENTHS)

    @group.command(description="See a member's balance, or set it.")
    @app_commands.describe(member="Whose balance.", set_to="The new balance, in whole chips.")
    @served
    async def balance(
        self,
        interaction: discord.Interaction,
        member: discord.User,
        set_to: Range[int, 0] | None = None,
    ) -> None:
        if set_to is None:
            account = await self.house.run(managed_server(interaction), members.look_up, member.id)
        else:
            account = await self._act_on(interaction, member, members.set_balance, set_to * TENTHS)
        await reply_privately(
            interaction, views.balance_text(member.display_name, account, language_of(interaction))
        )

    @group.command(name="import", description="Bring balances from another bot. Shows them first.")
    @app_commands.describe(
        file="A CSV with user ids and balances, or UnbelievaBoat's leaderboard as JSON.",
        scale="Divide every balance by this, such as 1000000.",
    )
    @served
    async def import_balances(
        self, interaction: discord.Interaction, file: discord.Attachment, scale: Range[int, 1] = 1
    ) -> None:
        await self._imports.preview(interaction, file, scale)

    @group.command(description="Sell a role for chips, or stop selling it.")
    @app_commands.describe(
        role="A role without moderating permissions.",
        price="Whole chips. 0 takes the role off offer.",
        days="How many days it lasts. For good, if left out.",
    )
    @served
    async def reward(
        self,
        interaction: discord.Interaction,
        role: discord.Role,
        price: Range[int, 0],
        days: Range[int, 1, offers.MAX_DAYS] | None = None,
    ) -> None:
        guild_id, admin, language = (
            managed_server(interaction),
            member_of(interaction),
            language_of(interaction),
        )
        house, reward = (
            self.house.once_for(interaction.id),
            Reward(role.id, price * TENTHS, days or 0),
        )
        if not price:
            await house.run(guild_id, offers.withdraw, admin, role.id)
            await reply_privately(interaction, views.withdrawn_text(role.id, language))
            return
        if problem := offering_problem(interaction, role):
            raise RoleCannotBeOffered(problem)
        await house.run(
            guild_id, offers.offer, admin, reward, {each.id for each in role.guild.roles}
        )
        await reply_privately(interaction, views.offered_text(reward, language))

    @group.command(description="Keep a member from playing here, and off the leaderboards.")
    @app_commands.describe(member="Who. For someone who has left, paste their user id.")
    @served
    async def ban(self, interaction: discord.Interaction, member: discord.User) -> None:
        await self._act_on(interaction, member, members.ban)
        await reply_privately(
            interaction, views.banned_text(member.display_name, language_of(interaction))
        )

    @group.command(description="Lift a ban.")
    @app_commands.describe(member="Who. For someone who has left, paste their user id.")
    @served
    async def unban(self, interaction: discord.Interaction, member: discord.User) -> None:
        await self._act_on(interaction, member, members.unban)
        await reply_privately(
            interaction, views.unbanned_text(member.display_name, language_of(interaction))
        )

    @group.command(
        description="Who changed a setting, moved chips, banned or set a prize, and when."
    )
    @served
    async def log(self, interaction: discord.Interaction) -> None:
        await self.show_privately(interaction, await self._log_page(interaction, 1))

    @group.command(name="reset", description="Put everyone back on the starting chips. Asks first.")
    @served
    async def ask_to_reset(self, interaction: discord.Interaction) -> None:
        resets = await self.house.run(managed_server(interaction), reset.resets_so_far)
        text, buttons = views.reset_question(resets, language_of(interaction))
        await reply_privately(interaction, text, view=buttons)

    async def _confirm_reset(self, interaction: discord.Interaction, resets_seen: int) -> None:
        guild_id = managed_server(interaction)
        house, admin, cleared_to = self.house, member_of(interaction), -1
        while last_id := await house.run(guild_id, reset.prepare, resets_seen, cleared_to):
            cleared_to = last_id
        options = await house.run(guild_id, reset.reset_economy, admin, resets_seen, cleared_to)
        with suppress(DatabaseUnavailableError):  # it has taken effect, and housekeeping carries on
            while await house.run(guild_id, reset.carry_on):
                pass
        done = views.reset_text(options, language_of(interaction))
        await rewrite(interaction, content=done, view=None)

    async def _adjust(
        self, interaction: discord.Interaction, user: discord.User, amount: int
    ) -> None:
        account, capped = await self._act_on(interaction, user, members.adjust_chips, amount)
        await reply_privately(
            interaction, views.adjusted_text(account, capped, language_of(interaction))
        )

    async def _act_on(
        self,
        interaction: discord.Interaction,
        user: discord.User,
        action: Callable[Concatenate[Transaction, Member, Member, P], T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        guild_id = managed_server(interaction)
        if user.bot:
            raise BotsHoldNoChips
        house, member = self.house.once_for(interaction.id), Member(user.id, user.display_name)
        return await house.run(guild_id, action, member_of(interaction), member, *args, **kwargs)

    async def _turn_log(self, interaction: discord.Interaction, page: int) -> None:
        await self.show_in_place(interaction, await self._log_page(interaction, page))

    async def _log_page(self, interaction: discord.Interaction, page: int) -> Payload:
        log = await self.house.run(managed_server(interaction), admin_log.read, page)
        return log_payload(log, language_of(interaction))
