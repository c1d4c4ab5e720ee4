"""How a request to Discord can fail, and what its error codes mean."""

import aiohttp
import discord

DISCORD_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)  # TimeoutError included

GONE = frozenset({10003, 10008})  # the channel or the message
NOT_ANSWERABLE = frozenset({10062, 40060})  # the interaction has expired, or has its answer
TOO_MANY_EDITS = 30046  # of a message that is over an hour old; it comes with the status 429

_DEAD_TOKEN = frozenset({10015, 50027})
_NO_ACCESS = frozenset({50001, 50083, 160005})


def is_refusal(error: BaseException) -> bool:
    """Refusals are never retried: enough of them get the bot's address banned."""
    return isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429


def may_be_about_a_file(error: discord.HTTPException) -> bool:
    """Discord refuses files with many codes, so this is any refusal without another meaning."""
    return is_refusal(error) and error.code not in GONE | NOT_ANSWERABLE | _DEAD_TOKEN | _NO_ACCESS
