"""The operator's settings, from the environment and from `.env` in the working folder.

Inside another bot, only names with `PREFIX` are read, as the plain ones are that bot's. Elsewhere
both are, and the prefix wins, so that the tools find the same database.
"""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from io import StringIO
from pathlib import Path

from dotenv.parser import parse_stream

from blackjack.errors import UnusableDatabaseError
from blackjack.store.address import DEFAULT_URL, parse_url, passwords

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
PREFIX = "BLACKJACK_"
EXTENSION_NAMES = tuple(
    PREFIX + name
    for name in ("DATABASE_URL", "ROUND_RETENTION_DAYS", "PRIVACY_URL", "SUPPORT_URL", "LEAVE_OUT")
)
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
WHERE_TO_GET_A_TOKEN = (
    "open your application at https://discord.com/developers/applications, choose "
    "Bot > Reset Token, and put it in .env on one line, as DISCORD_TOKEN=..."
)

_FILE = Path(".env")
_ALL_NAMES = NAMES + EXTENSION_NAMES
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
    left_out: frozenset[str] = frozenset()  # commands

    @property
    def secrets(self) -> list[str]:
        return [
            secret for secret in (self.token, *passwords(parse_url(self.database_url))) if secret
        ]


def read_values(names: Sequence[str] = _ALL_NAMES) -> dict[str, str]:
    """Return the settings that are not empty. The environment wins over the file."""
    saved = _read_file(_FILE, names)
    given = {name: _trimmed(os.environ.get(name)) or saved.get(name) for name in names}
    values = {name: value for name, value in given.items() if value}
    for name, value in values.items():
        if "\N{REPLACEMENT CHARACTER}" in value:
            raise SettingsError(f"{name} has a character that is not UTF-8: save {_FILE} as UTF-8.")
        if re.search(r"[\x00-\x1f\x7f-\x9f]", value):
            raise SettingsError(
                f"{name} has a control character: write a path with /, and save {_FILE} as UTF-8."
            )
    for name, meant in _misspellings(saved, names).items():
        if meant.endswith(_GUARDING_DATA) and meant not in values:
            raise SettingsError(
                f"{name} in {_FILE} is not a setting. Rename it to {meant}, or if it belongs to "
                f"another program, set {meant} as well."
            )
    return values


def load_settings() -> Settings:
    """Read the settings of the standalone bot."""
    values, defaults = read_values(), Settings()
    shard_count = _number(values, "SHARD_COUNT", 1, _MAX_SHARDS)
    token = _token(values)
    settings = replace(
        _casino_settings(values),
        token=token,
        guild_id=_number(values, "DISCORD_GUILD_ID", 1, 2**63 - 1, "the server's id"),
        shard_count=shard_count,
        shard_ids=_shard_ids(values.get("SHARD_IDS"), shard_count),
        health_port=_number(values, "HEALTH_PORT", 1, 65_535),
        health_host=values.get("HEALTH_HOST", defaults.health_host),
        log_level=values.get("LOG_LEVEL", defaults.log_level).upper(),
    )
    if settings.log_level not in _LOG_LEVELS:
        raise SettingsError(f"LOG_LEVEL must be one of {', '.join(_LOG_LEVELS)}.")
    return settings


def load_extension_settings() -> Settings:
    """Read the settings of the extension inside another bot."""
    return _casino_settings(read_values(EXTENSION_NAMES))


def database_url(values: Mapping[str, str]) -> str:
    name = _as_given(values, "DATABASE_URL")
    url = values.get(name, DEFAULT_URL)
    try:
        parse_url(url)
    except UnusableDatabaseError as error:
        raise SettingsError(f"{name}: {error}.") from None
    return url


def misspelling_warnings(names: Sequence[str] = _ALL_NAMES) -> list[str]:
    """Word a warning for each near miss. The file may be shared with another program."""
    return [
        f"{name} in .env is not a setting, and is ignored. Did you mean {meant}?"
        for name, meant in _misspellings(_read_file(_FILE, names), names).items()
    ]


def missing_token_message() -> str:
    return f"DISCORD_TOKEN is not set: {_where_the_token_went() or WHERE_TO_GET_A_TOKEN}"


def _casino_settings(values: Mapping[str, str]) -> Settings:
    days = _number(values, _as_given(values, "ROUND_RETENTION_DAYS"), 1, 36_500)
    return Settings(
        database_url=database_url(values),
        retention_days=days or Settings.retention_days,
        privacy_url=_link(values, _as_given(values, "PRIVACY_URL")),
        support_url=_link(values, _as_given(values, "SUPPORT_URL")),
        left_out=_left_out(values.get(f"{PREFIX}LEAVE_OUT", "")),
    )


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


def _where_the_token_went() -> str | None:
    for file in _MISNAMED_FILES:
        if "DISCORD_TOKEN" in _read_file(Path(file)):
            return f"the token is in {file}, which is not read; the file must be named {_FILE}"
    for name, value in (os.environ | _read_file(_FILE)).items():
        if value and name not in NAMES and re.fullmatch(_MISNAMED_TOKEN, name):
            return f"rename {name} to DISCORD_TOKEN"
    return None


def _misspellings(saved: Mapping[str, str], names: Sequence[str]) -> dict[str, str]:
    """Map each name that is nearly a setting's to that setting."""
    plain = {name.removeprefix(PREFIX) for name in names}
    near_misses = {
        name: (PREFIX if name.startswith(PREFIX) else "") + meant
        for name in sorted(saved.keys() - names)
        for meant in get_close_matches(name.removeprefix(PREFIX), plain, n=1, cutoff=0.75)
    }
    return {name: meant for name, meant in near_misses.items() if meant in names}


def _read_file(path: Path, names: Sequence[str] = NAMES) -> dict[str, str]:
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
    values: dict[str, str] = {}
    # Line by line, so that an empty line from the example cannot cancel a value above it.
    for line in text.split("\n"):
        # Not `dotenv_values`, which would warn in a host's log about each line that is not ours.
        parsed = parse_stream(StringIO(line))
        found = {name.upper(): value for name, value, *_ in parsed if name and value is not None}
        for name in names:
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
