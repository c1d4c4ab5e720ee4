"""How a request to Discord can fail, and what its error codes mean."""

import aiohttp
import discord

DISCORD_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)  # TimeoutError included

GONE = frozenset({10003, 10008})  # the channel or the message
EXPIRED = 10062
NOT_ANSWERABLE = frozenset({EXPIRED, 40060})  # the interaction has expired, or has its answer
TOO_MANY_EDITS = 30046  # of a message that is over an hour old; it comes with the status 429

_DEAD_TOKEN = frozenset({10015, 50027})
_NO_ACCESS = frozenset({50001, 50083, 160005})


def is_refusal(error: BaseException) -> bool:
    """Whether Discord refused a request. That is never retried, as it can get the bot banned."""
    return isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429


def is_about_the_content(error: BaseException) -> bool:
    """Whether Discord may have refused a text or a file: any refusal without another meaning."""
    if not (isinstance(error, discord.HTTPException) and is_refusal(error)):
        return False
    return error.code not in GONE | NOT_ANSWERABLE | _DEAD_TOKEN | _NO_ACCESS
