"""How a request to Discord can fail, and what its error codes mean."""

import re

import aiohttp
import discord

DISCORD_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)  # TimeoutError included

GONE = frozenset({10003, 10008})  # the channel or the message
EXPIRED = 10062
NOT_ANSWERABLE = frozenset({EXPIRED, 40060})  # the interaction has expired, or has its answer
BLOCKED = 200000  # by AutoMod, which also checks a user install's public messages
TOO_MANY_EDITS = 30046  # of a message that is over an hour old; it comes with the status 429

_DEAD_TOKEN = frozenset({10015, 50027})
_NO_ACCESS = frozenset({50001, 50083, 160005})
_TOKEN_IN_A_URL = re.compile(r"(/(?:interactions|webhooks)/\d+/)[\w.-]+")


def describe(error: BaseException) -> str:
    """Word a failure for a log. Its `repr` can hold the bot's token, and a host hides nothing."""
    return hide_tokens(f"{type(error).__name__}({error})")


def hide_tokens(text: str) -> str:
    return _TOKEN_IN_A_URL.sub(r"\1[hidden]", text)


def is_refusal(error: BaseException) -> bool:
    """Whether Discord refused a request. That is never retried, as it can get the bot banned."""
    return isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429


def is_about_the_content(error: BaseException) -> bool:
    """Whether Discord may have refused a text or a file: any refusal without another meaning."""
    if not (isinstance(error, discord.HTTPException) and is_refusal(error)):
        return False
    return error.code not in GONE | NOT_ANSWERABLE | _DEAD_TOKEN | _NO_ACCESS
