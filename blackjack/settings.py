"""The operator's settings, from the environment and from `.env` in the working folder."""

import logging
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from io import StringIO
from pathlib import Path

from dotenv import dotenv_values

from blackjack.errors import UnusableDatabaseError
from blackjack.store.address import DEFAULT_URL, parse_url, passwords
from blackjack.values.shards import Shards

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
    "Bot > Reset Token, and put it in .env on one line, as DISCORD_TOKEN=..."
)

_FILE = Path(".env")
_MISNAMED_FILES = (".env.txt", "env.txt", "env", ".env.example")
_MISNAMED_TOKEN = r"(DISCORD_?)?(BOT_?)?TOKE?N|(DISCORD|BOT)_KEY|DISCORD"
# Falling back on the default of one of these would start a new database, or prune history.
_GUARDING_DATA = ("DATABASE_URL", "ROUND_RETENTION_DAYS")
_MAX_FILE_BYTES = 1_000_000
_MAX_SHARDS = 4_096
_MAX_LINK_LENGTH = 512  # of a Discord button's
_LINK = r"(?i)(?P<scheme>https?://)?(?P<rest>([\w-]+\.)+[^\W\d][\w-]+(:[1-5]?\d{1,4})?([/?#]\S*)?)"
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
    def shards(self) -> Shards | None:
        """This process's shards, or None if it serves them all."""
        is_split = self.shard_count and self.shard_ids
        return Shards(self.shard_count or 1, self.shard_ids or ()) if is_split else None

    @property
    def secrets(self) -> list[str]:
        return [
            secret for secret in (self.token, *passwords(parse_url(self.database_url))) if secret
        ]


def read_values() -> dict[str, str]:
    """Return the settings that are not empty. The environment wins over the file."""
    saved = _read_file(_FILE)
    given = {name: _trimmed(os.environ.get(name)) or saved.get(name) for name in NAMES}
    values = {name: value for name, value in given.items() if value}
    for name, value in values.items():
        if "\N{REPLACEMENT CHARACTER}" in value:
            raise SettingsError(f"{name} has a character that is not UTF-8: save {_FILE} as UTF-8.")
        if re.search(r"[\x00-\x1f\x7f-\x9f]", value):
            raise SettingsError(
                f"{name} has a control character: write a path with /, and save {_FILE} as UTF-8."
            )
    for name, meant in _misspellings(saved).items():
        if meant in _GUARDING_DATA and meant not in values:
            raise SettingsError(
                f"{name} in {_FILE} is not a setting. Rename it to {meant}, or if it belongs to "
                f"another program, set {meant} as well."
            )
    return values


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
    """Word a warning for each near miss. The file may be shared with another program."""
    return [
        f"{name} in .env is not a setting, and is ignored. Did you mean {meant}?"
        for name, meant in _misspellings(_read_file(_FILE)).items()
    ]


def missing_token_message() -> str:
    return f"DISCORD_TOKEN is not set: {_where_the_token_went() or WHERE_TO_GET_A_TOKEN}"


def _where_the_token_went() -> str | None:
    for file in _MISNAMED_FILES:
        if "DISCORD_TOKEN" in _read_file(Path(file)):
            return f"the token is in {file}, which is not read; the file must be named {_FILE}"
    for name, value in (os.environ | _read_file(_FILE)).items():
        if value and name not in NAMES and re.fullmatch(_MISNAMED_TOKEN, name):
            return f"rename {name} to DISCORD_TOKEN"
    return None


def _misspellings(saved: Mapping[str, str]) -> dict[str, str]:
    """Map each name that is nearly a setting's to that setting."""
    return {
        name: meant
        for name in sorted(saved.keys() - NAMES)
        for meant in get_close_matches(name, NAMES, n=1, cutoff=0.75)
    }


def _read_file(path: Path) -> dict[str, str]:
    """Return the file's values that are not empty, by their names in upper case."""
    if not path.is_file():
        return {}
    if path.stat().st_size > _MAX_FILE_BYTES:
        raise SettingsError(f"{path} is over 1 MB, so it cannot be a settings file.")
    try:
        text = path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise SettingsError(f"{path} cannot be read: {error.strerror}.") from None
    if re.search(r"\0\w\0", text):
        raise SettingsError(f"{path} has UTF-16 text in it: save it as UTF-8.")
    logging.getLogger("dotenv").setLevel(logging.ERROR)  # it would call every line "line 1"
    values: dict[str, str] = {}
    # Line by line, so that an empty line from the example cannot cancel a value above it.
    for line in text.split("\n"):
        parsed = dotenv_values(stream=StringIO(line), interpolate=False)
        found = {name.upper(): value for name, value in parsed.items() if value is not None}
        for name in NAMES:
            if name not in found and re.match(rf"(?i)[^#=]*\b{name}\b", line):
                raise SettingsError(
                    f"{name} in {path} cannot be read: write it as {name}=value, with matching "
                    "quotes around the value or none."
                )
        values |= {name: _trimmed(value) for name, value in found.items() if _is_given(value)}
    return values


def _is_given(value: str) -> bool:
    return bool(_trimmed(value)) and not value.startswith("#")


def _trimmed(value: str | None) -> str:
    return (value or "").strip(_QUOTES_AND_SPACES)


def _token(values: Mapping[str, str]) -> str:
    token = _trimmed(re.sub(r"(?i)^bot\s+", "", values.get("DISCORD_TOKEN", "")))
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
    """Check a link, as Discord refuses a whole message for one that it does not like."""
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
