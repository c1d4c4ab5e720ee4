"""The operator's settings, checked. `sources` finds their text."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit
from urllib.request import proxy_bypass

from blackjack.errors import UnusableDatabaseError
from blackjack.settings.sources import (
    EXTENSION_NAMES,
    PREFIX,
    WHERE_TO_GET_A_TOKEN,
    SettingsError,
    given_values,
    harmful_misspellings,
    missing_token_message,
    token_in,
    trimmed,
)
from blackjack.store.address import DEFAULT_URL, parse_url, passwords

# The commands that can be left out: all but `/blackjack`.
FAMILIES = {
    "help": ("help",),
    "chips": ("balance", "daily", "break"),
    "stats": ("stats", "leaderboard"),
    "learning": ("strategy", "challenge", "practice"),
    "tournaments": ("tournament",),
    "fairness": ("fairness", "history"),
    "admin": ("blackjack-admin",),
    "mydata": ("mydata",),
}

_MAX_SHARDS = 4_096
_MAX_PORT = 65_535
_MAX_LINK_LENGTH = 512  # of a Discord button's
_LINK = r"(?i)(?P<scheme>https?://)?(?P<rest>([\w-]+\.)+[^\W\d][\w-]+(:[1-5]?\d{1,4})?([/?#]\S*)?)"
_PROXY = (
    r"(?i)(?P<scheme>https?://)?([^\s/?#\[\]]+@)?([\w.-]+|\[[\da-f:]+\])(:(?P<port>[0-9]{1,5}))?/?"
)
_HOST = r"(?i)[\w.-]+|[\da-f]*:[\da-f]*:[\da-f:.]*(%\w+)?"
_FILE_NAME = r"(?i)[\w-]+\.(md|txt|html?|pdf)"
_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
_NOT_TOKENS = {
    r"\d{17,20}": "an application id",
    r"[0-9a-f]{64}": "a public key",
    r"[\w-]{32}": "a client secret",
    r"(?i)<[^.]*>|your[\w-]*token[\w-]*|\.+": "a placeholder",
}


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
    probe_port: int | None = None
    proxy: str | None = field(default=None, repr=False)
    log_level: str = "INFO"
    privacy_url: str | None = None
    support_url: str | None = None
    left_out: frozenset[str] = frozenset()  # commands

    @property
    def secrets(self) -> list[str]:
        of_the_proxy = urlsplit(self.proxy or "").password
        found = (self.token, of_the_proxy, *passwords(parse_url(self.database_url)))
        return [secret for secret in found if secret]


def load_settings() -> Settings:
    """Read the settings of the standalone bot."""
    values = given_values()
    return _settings_from(
        harmful_misspellings(values),
        token=lambda: _token(values),
        guild_id=lambda: _number(values, "DISCORD_GUILD_ID", 1, 2**63 - 1, "the server's id"),
        shard_count=lambda: _shard_count(values),
        shard_ids=lambda: _shard_ids(values.get("SHARD_IDS"), _shard_count(values)),
        health_port=lambda: _port(values, "HEALTH_PORT"),
        health_host=lambda: _health_host(values),
        probe_port=lambda: _probe_port(values),
        proxy=lambda: _proxy(values),
        log_level=lambda: _log_level(values),
        **_casino_readers(values),
    )


def load_extension_settings() -> Settings:
    """Read the settings of the extension inside another bot."""
    values = given_values(EXTENSION_NAMES)
    return _settings_from(harmful_misspellings(values, EXTENSION_NAMES), **_casino_readers(values))


def database_url(values: Mapping[str, str]) -> str:
    name = _as_given(values, "DATABASE_URL")
    url = values.get(name, DEFAULT_URL)
    try:
        parse_url(url)
    except UnusableDatabaseError as error:
        raise SettingsError(f"{name}: {error}.") from None
    return url


def _settings_from(problems: list[str], **readers: Callable[[], Any]) -> Settings:
    """Read each field, and name every problem at once. None leaves a field at its default."""
    fields = {}
    for name, read in readers.items():
        try:
            fields[name] = read()
        except SettingsError as error:
            problems.append(str(error))
    if problems:
        raise SettingsError("\n".join(dict.fromkeys(problems)))
    return Settings(**{name: value for name, value in fields.items() if value is not None})


def _casino_readers(values: Mapping[str, str]) -> dict[str, Callable[[], Any]]:
    days = _as_given(values, "ROUND_RETENTION_DAYS")
    return {
        "database_url": lambda: database_url(values),
        "retention_days": lambda: _number(values, days, 1, 36_500),
        "privacy_url": lambda: _link(values, _as_given(values, "PRIVACY_URL")),
        "support_url": lambda: _link(values, _as_given(values, "SUPPORT_URL")),
        "left_out": lambda: _left_out(values.get(f"{PREFIX}LEAVE_OUT", "")),
    }


def _as_given(values: Mapping[str, str], name: str) -> str:
    return PREFIX + name if PREFIX + name in values else name


def _left_out(text: str) -> frozenset[str]:
    """The commands of the families that `text` lists."""
    families = set(re.findall(r"[^\s,;\"'\[\]]+", text.lower()))
    if unknown := sorted(families - {*FAMILIES, "all"}):
        raise SettingsError(
            f"{PREFIX}LEAVE_OUT has no family {unknown[0]!r}. Write all, or any of: "
            f"{', '.join(FAMILIES)}."
        )
    chosen = FAMILIES if "all" in families else families
    return frozenset(command for family in chosen for command in FAMILIES[family])


def _token(values: Mapping[str, str]) -> str:
    given = values.get("DISCORD_TOKEN") or token_in(values.get("DISCORD_TOKEN_FILE"))
    token = trimmed(re.sub(r"(?i)^bot\s+", "", given))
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


def _proxy(values: Mapping[str, str]) -> str | None:
    name = "HTTPS_PROXY" if "HTTPS_PROXY" in values else "https_proxy"
    given = values.get(name) or trimmed(os.environ.get(name))
    if not given or proxy_bypass("discord.com"):  # by NO_PROXY
        return None
    found = re.fullmatch(_PROXY, given)
    if not found or int(found["port"] or 0) > _MAX_PORT:
        raise SettingsError(
            f"{name} must be like http://host:port or http://user:password@host:port, or "
            "empty. A SOCKS proxy will not do."
        )
    return given if found["scheme"] else f"http://{given}"


def _health_host(values: Mapping[str, str]) -> str:
    host = values.get("HEALTH_HOST", Settings.health_host)
    if not re.fullmatch(_HOST, host):
        raise SettingsError("HEALTH_HOST must be an address with no port, like 0.0.0.0, or empty.")
    return host


def _probe_port(values: Mapping[str, str]) -> int | None:
    port = _port(values, "PROBE_PORT")
    if port and port == _port(values, "HEALTH_PORT"):
        raise SettingsError("PROBE_PORT must differ from HEALTH_PORT, which also serves /metrics.")
    return port


def _port(values: Mapping[str, str], name: str) -> int | None:
    return _number(values, name, 1, _MAX_PORT)


def _log_level(values: Mapping[str, str]) -> str:
    level = values.get("LOG_LEVEL", Settings.log_level).upper()
    if level not in _LOG_LEVELS:
        raise SettingsError(f"LOG_LEVEL must be one of {', '.join(_LOG_LEVELS)}.")
    return level


def _shard_count(values: Mapping[str, str]) -> int | None:
    return _number(values, "SHARD_COUNT", 1, _MAX_SHARDS)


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
