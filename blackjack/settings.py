"""The operator's settings, from the environment and from `.env` in the working folder."""

import io
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

from dotenv.parser import parse_stream

from blackjack.saved_text import decode_saved_text
from blackjack.store.address import DEFAULT_URL, parse_url, passwords
from blackjack.store.errors import UnusableDatabaseError

NAMES = (
    "DISCORD_TOKEN",
    "DISCORD_GUILD_ID",
    "DATABASE_URL",
    "ROUND_RETENTION_DAYS",
    "SHARD_COUNT",
    "SHARD_IDS",
    "HEALTH_PORT",
    "HEALTH_HOST",
    "LOG_LEVEL",
    "PRIVACY_URL",
    "SUPPORT_URL",
)
WHERE_TO_GET_A_TOKEN = (
    "open your application at https://discord.com/developers/applications, choose "
    "Bot > Reset Token, and put it in .env as DISCORD_TOKEN=..."
)

_FILE, _EXAMPLE_FILE = Path(".env"), Path(".env.example")
_OTHER_NAMES = ("TOKEN", "BOT_TOKEN", "DISCORD_BOT_TOKEN", "BOT_KEY", "DISCORD_KEY", "DISCORD")
_MAX_FILE_BYTES = 1_000_000
_MAX_SHARDS = 4_096
_MAX_LINK_LENGTH = 512  # of a Discord button's
_LINK = r"(?i)(?P<scheme>https?://)?(?P<rest>([\w-]+\.)+[^\W\d][\w-]+(:[1-5]?\d{1,4})?([/?#]\S*)?)"
_TOKEN_SHAPE = r"[\w-]{20,}\.[\w-]+\.[\w-]{20,}"
_STRAY_TOKEN = "a token without a name"  # noted in place of it, so that no message can repeat it
_FILE_NAME = r"(?i)[\w-]+\.(md|txt|html?|pdf)"
_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
_QUOTES_AND_SPACES = "\"'“”‘’ \t\r\n\N{NO-BREAK SPACE}\N{ZERO WIDTH SPACE}"
_NOT_TOKENS = {
    r"\d{17,20}": "an application id",
    r"[0-9a-f]{64}": "a public key",
    r"[\w-]{32}": "a client secret",
    r"(?i)<[^.]*>|your[\w-]*token[\w-]*|\.+": "a placeholder",
}


class SettingsError(Exception):
    """One line that names the setting and the fix."""


@dataclass(frozen=True)
class Settings:
    token: str = field(default="", repr=False)
    database_url: str = field(default=DEFAULT_URL, repr=False)
    guild_id: int | None = None
    retention_days: int = 90
    shard_count: int | None = None
    shard_ids: tuple[int, ...] | None = None
    health_port: int | None = None
    health_host: str = "127.0.0.1"
    log_level: str = "INFO"
    privacy_url: str | None = None
    support_url: str | None = None

    @property
    def secrets(self) -> list[str]:
        return [
            secret for secret in (self.token, *passwords(parse_url(self.database_url))) if secret
        ]


def read_values() -> dict[str, str]:
    """The settings that are not empty. The environment wins over the file."""
    values = {name: value for name, value in _read_file(_FILE).items() if name in NAMES}
    values |= {name: os.environ[name] for name in NAMES if os.environ.get(name, "").strip()}
    cleaned = {name: value.strip(_QUOTES_AND_SPACES) for name, value in values.items()}
    return {name: value for name, value in cleaned.items() if value}


def load_settings() -> Settings:
    values, defaults = read_values(), Settings()
    shard_count = _number(values, "SHARD_COUNT", 1, _MAX_SHARDS)
    settings = Settings(
        token=_token(values),
        database_url=database_url(values),
        guild_id=_number(values, "DISCORD_GUILD_ID", 1, 2**63 - 1, "the server's id"),
        retention_days=_number(values, "ROUND_RETENTION_DAYS", 1, 36_500)
        or defaults.retention_days,
        shard_count=shard_count,
        shard_ids=_shard_ids(values.get("SHARD_IDS"), shard_count),
        health_port=_number(values, "HEALTH_PORT", 1, 65_535),
        health_host=values.get("HEALTH_HOST", defaults.health_host),
        log_level=values.get("LOG_LEVEL", defaults.log_level).upper(),
        privacy_url=_link(values, "PRIVACY_URL"),
        support_url=_link(values, "SUPPORT_URL"),
    )
    if settings.log_level not in _LOG_LEVELS:
        raise SettingsError(f"LOG_LEVEL must be one of {', '.join(_LOG_LEVELS)}.")
    return settings


def database_url(values: Mapping[str, str]) -> str:
    url = values.get("DATABASE_URL", DEFAULT_URL)
    try:
        parse_url(url)
    except UnusableDatabaseError as error:
        raise SettingsError(f"DATABASE_URL: {error}.") from None
    return url


def misspelling_warnings() -> list[str]:
    """Only warnings, as the file may be shared with another program."""
    return [
        f"{name} in .env is not a setting, and is ignored. Did you mean {meant}?"
        for name in sorted(_read_file(_FILE).keys() - NAMES)
        for meant in get_close_matches(name, NAMES, n=1, cutoff=0.75)
    ]


def missing_token_message() -> str:
    return f"DISCORD_TOKEN is not set: {_where_the_token_went() or WHERE_TO_GET_A_TOKEN}"


def _where_the_token_went() -> str | None:
    for misnamed in (".env.txt", "env.txt", "env"):
        if Path(misnamed).is_file():
            return f"the file was saved as {misnamed}; rename it to .env"
    if _read_file(_EXAMPLE_FILE).get("DISCORD_TOKEN", "").strip(_QUOTES_AND_SPACES):
        return f"the token is in {_EXAMPLE_FILE}, which is not read; move that line to .env"
    saved = _read_file(_FILE)
    if _STRAY_TOKEN in saved:
        return f"the token is on a line of its own in {_FILE}; put it right after DISCORD_TOKEN="
    for name in sorted(saved.keys() - NAMES):
        if saved[name] and (name in _OTHER_NAMES or get_close_matches(name, NAMES[:1], cutoff=0.8)):
            return f"{_FILE} has {name}; rename that to DISCORD_TOKEN"
    for name in _OTHER_NAMES:
        if os.environ.get(name):
            return f"the environment has {name}; rename that to DISCORD_TOKEN"
    return None


def _read_file(path: Path) -> dict[str, str]:
    if not path.is_file():
        return {}
    try:
        with path.open("rb") as file:
            saved = file.read(_MAX_FILE_BYTES + 1)
    except OSError as error:
        raise SettingsError(f"{path} cannot be read: {error.strerror}.") from None
    if len(saved) > _MAX_FILE_BYTES:
        raise SettingsError(f"{path} is over 1 MB, so it cannot be a settings file.")
    values: dict[str, str] = {}
    lines = map(_as_meant, io.StringIO(decode_saved_text(saved), newline=None))
    for line in parse_stream(io.StringIO("".join(lines))):
        if line.error or (line.key and line.value is None):
            _refuse_if_a_setting(line.original.string, path)
            if re.fullmatch(_TOKEN_SHAPE, line.key or ""):
                values[_STRAY_TOKEN] = ""
        elif line.key and line.value is not None:
            name = line.key.upper()
            value = "" if line.value.startswith("#") else line.value
            values[name] = value or values.get(name, "")  # the example's empty line may follow
    return values


def _as_meant(line: str) -> str:
    """cmd's `echo` keeps the quotes around a line. No setting has escapes, but paths have `\\`."""
    if whole := re.fullmatch(r'\s*"(\w+=[^"]*)"\s*', line):
        return f"{whole[1]}\n"
    return re.sub(r"""(=\s*)(["']).*\2""", lambda value: value[0].replace("\\", "\\\\"), line)


def _refuse_if_a_setting(line: str, path: Path) -> None:
    """Other programs' lines are none of our business. The line itself may hold a secret."""
    for name in NAMES:
        if name in line.upper():
            raise SettingsError(
                f"{name} in {path} cannot be read: write it as {name}=value, with matching quotes "
                "or none."
            )


def _token(values: Mapping[str, str]) -> str:
    token = re.sub(r"(?i)^bot\s+", "", values.get("DISCORD_TOKEN", "")).strip(_QUOTES_AND_SPACES)
    if not token:
        raise SettingsError(missing_token_message())
    for pattern, what in _NOT_TOKENS.items():
        if re.fullmatch(pattern, token):
            raise SettingsError(
                f"DISCORD_TOKEN looks like {what}, not a bot token: {WHERE_TO_GET_A_TOKEN}"
            )
    token = token.removeprefix("<").removesuffix(">")
    if not re.fullmatch(r"[\w.-]+", token, re.ASCII):
        raise SettingsError(
            f"DISCORD_TOKEN has a space or a stray character in it: {WHERE_TO_GET_A_TOKEN}"
        )
    return token


def _number(
    values: Mapping[str, str], name: str, least: int, most: int, what: str = ""
) -> int | None:
    if name not in values:
        return None
    if not re.fullmatch(r"[0-9]{1,20}", values[name]) or not least <= int(values[name]) <= most:
        wanted = f"{what}, in digits" if what else f"a whole number from {least} to {most}"
        raise SettingsError(f"{name} must be {wanted}, or empty.")
    return int(values[name])


def _link(values: Mapping[str, str], name: str) -> str | None:
    """Discord refuses a whole message for one link that it does not like."""
    if name not in values:
        return None
    typed = values[name].strip("<>")
    match = re.fullmatch(_LINK, typed)
    link = f"{(match['scheme'] or 'https://').lower()}{match['rest']}" if match else ""
    if re.fullmatch(_FILE_NAME, typed) or not 0 < len(link) <= _MAX_LINK_LENGTH:
        raise SettingsError(
            f"{name} must be a public web address like https://example.org/page, of at most "
            f"{_MAX_LINK_LENGTH} characters, or empty. An email address will not do."
        )
    return link


def _shard_ids(text: str | None, count: int | None) -> tuple[int, ...] | None:
    if text is None:
        return None
    if count is None:
        raise SettingsError("SHARD_IDS needs SHARD_COUNT, the number of shards in all processes.")
    ids: set[int] = set()
    for part in re.split(r"[,;\s]+", re.sub(r"\s*-\s*", "-", text.strip("[], "))):
        match = re.fullmatch(r"([0-9]{1,5})(?:-([0-9]{1,5}))?", part)
        span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
        if not span or span[-1] >= count:
            raise SettingsError(
                f"SHARD_IDS must list shards from 0 to {count - 1}, written like 0,1 or 0-3."
            )
        ids.update(span)
    return tuple(sorted(ids))
