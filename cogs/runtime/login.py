"""Why a login failed, in one line, and keeping a crash loop from using up the day's logins."""

import asyncio
import logging
import ssl
from http import HTTPStatus

import discord

from blackjack.settings.sources import SettingsError

from ..discord_internals import login_limits
from ..dispatch.replies import in_time
from .standalone import BlackjackBot

log = logging.getLogger(__name__)

_NO_CERTIFICATES = (
    "This Python cannot verify Discord's certificate, most likely as it has no CA certificates. "
    'On macOS, run "Install Certificates.command" in its folder under /Applications. Elsewhere, '
    "install ca-certificates or set SSL_CERT_FILE, and check the clock."
)


class DiscordUnreachableError(Exception):
    pass


def explained(error: BaseException) -> DiscordUnreachableError | SettingsError:
    """Put a failed login in one line, without Discord's own words, which can be a web page."""
    if isinstance(error, discord.GatewayNotFound) and error.__cause__:
        return explained(error.__cause__)
    if isinstance(getattr(error, "certificate_error", error), ssl.SSLCertVerificationError):
        return SettingsError(_NO_CERTIFICATES)
    if not isinstance(error, discord.HTTPException):
        return DiscordUnreachableError(f"Cannot reach Discord: {str(error) or 'no answer'}")
    if error.status != HTTPStatus.TOO_MANY_REQUESTS:
        return DiscordUnreachableError(f"Cannot reach Discord: it answers with {error.status}")
    seconds = error.response.headers.get("Retry-After")
    how_long = f"for {seconds} more seconds" if seconds else "and does not say for how long"
    return DiscordUnreachableError(
        f"Discord has blocked this machine's address, {how_long}. On a shared host, another "
        "bot can be the cause."
    )


async def respect_login_limits(bot: BlackjackBot) -> None:
    """Spread out the day's logins once half are gone: Discord resets a token that uses all.

    This goes by Discord's own count, so it holds under any supervisor, and on a wiped disk.
    """
    suggested_shards, limit = await in_time(login_limits(bot))
    bot.login_lanes = limit["max_concurrency"]
    if 2 * limit["remaining"] > limit["total"]:
        return
    starts_left = limit["remaining"] // (bot.shard_count or suggested_shards)
    seconds = limit["reset_after"] / 1_000 / max(starts_left - 1, 1)
    log.warning(
        "Only %d of today's %d logins are left, as if the bot kept restarting: waiting %.0f s",
        limit["remaining"],
        limit["total"],
        seconds,
    )
    await asyncio.sleep(seconds)
