"""The settings' text, from the environment and from `.env` in the working folder.

Inside another bot, only names with `PREFIX` are read, as the plain ones are that bot's. Elsewhere
both are, and the prefix wins, so that the tools find the same database.
"""

import os
import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from io import StringIO
from pathlib import Path

from dotenv.parser import parse_stream

NAMES = (
    "DISCORD_TOKEN",
    "DISCORD_TOKEN_FILE",
    "DISCORD_GUILD_ID",
    "DATABASE_URL",
    "ROUND_RETENTION_DAYS",
    "SHARD_COUNT",
    "SHARD_IDS",
    "HEALTH_PORT",
    "HEALTH_HOST",
    "PROBE_PORT",
    "HTTPS_PROXY",
    "LOG_LEVEL",
    "PRIVACY_URL",
    "SUPPORT_URL",
)
PREFIX = "BLACKJACK_"
EXTENSION_NAMES = tuple(
    PREFIX + name
    for name in ("DATABASE_URL", "ROUND_RETENTION_DAYS", "PRIVACY_URL", "SUPPORT_URL", "LEAVE_OUT")
)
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
_QUOTES_AND_SPACES = "\"'“”‘’ \t\r\n\N{NO-BREAK SPACE}\N{ZERO WIDTH SPACE}"


class SettingsError(Exception):
    """A line for each problem, which names the setting and the fix."""


def read_values() -> dict[str, str]:
    """Return the settings. Raises if the database's address or its retention is misspelt."""
    values = given_values()
    if problems := harmful_misspellings(values):
        raise SettingsError("\n".join(problems))
    return values


def given_values(names: Sequence[str] = _ALL_NAMES) -> dict[str, str]:
    """Return the settings that are not empty. The environment wins over the file."""
    saved = _read_file(_FILE, names)
    given = {name: trimmed(os.environ.get(name)) or saved.get(name) for name in names}
    values = {name: value for name, value in given.items() if value}
    for name, value in values.items():
        if "\N{REPLACEMENT CHARACTER}" in value:
            raise SettingsError(f"{name} has a character that is not UTF-8: save {_FILE} as UTF-8.")
        if re.search(r"[\x00-\x1f\x7f-\x9f]", value):
            raise SettingsError(
                f"{name} has a control character: write a path with /, and save {_FILE} as UTF-8."
            )
    return values


def harmful_misspellings(values: Mapping[str, str], names: Sequence[str] = _ALL_NAMES) -> list[str]:
    """Describe each misspelt name that would start a new database, or prune history."""
    return [
        f"{name} in {_FILE} is not a setting. Rename it to {meant}, or if it belongs to "
        f"another program, set {meant} as well."
        for name, meant in _misspellings(_read_file(_FILE, names), names).items()
        if meant.endswith(_GUARDING_DATA) and meant not in values
    ]


def misspelling_warnings(names: Sequence[str] = _ALL_NAMES) -> list[str]:
    """Word a warning for each near miss. The file may be shared with another program."""
    return [
        f"{name} in .env is not a setting, and is ignored. Did you mean {meant}?"
        for name, meant in _misspellings(_read_file(_FILE, names), names).items()
    ]


def missing_token_message() -> str:
    return f"DISCORD_TOKEN is not set: {_where_the_token_went() or WHERE_TO_GET_A_TOKEN}"


def token_in(path: str | None) -> str:
    if path is None:
        return ""
    # The path is never shown, as it may be the token itself, under the wrong name.
    try:
        with Path(path).open(encoding="utf-8-sig", errors="replace") as file:
            token = trimmed(file.read(_MAX_FILE_BYTES))
    except OSError as error:
        raise SettingsError(f"DISCORD_TOKEN_FILE cannot be read: {error.strerror}.") from None
    if not token:
        raise SettingsError("DISCORD_TOKEN_FILE names an empty file: put the token in it.")
    if not re.fullmatch(r"[ -<>-~]+", token):
        raise SettingsError("DISCORD_TOKEN_FILE must hold the token alone, saved as UTF-8.")
    return token


def trimmed(value: str | None) -> str:
    return (value or "").strip(_QUOTES_AND_SPACES)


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
        values |= {name: trimmed(value) for name, value in found.items() if _is_given(value)}
    return values


def _is_given(value: str) -> bool:
    return bool(trimmed(value)) and not value.startswith("#")
