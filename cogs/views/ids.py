"""Button ids: `bj:<name>:<number>:...`. Posted buttons outlive releases, so only add to these."""

import re
from enum import StrEnum

_PREFIX = "bj"
_ID = re.compile(rf"{_PREFIX}:([a-z-]+)((?::-?[0-9]{{1,19}})*)")


class Button(StrEnum):
    """The buttons that are neither a `Move` nor an `Action`."""

    HINT = "hint"
    MORE = "more"
    CHANGE_BET = "change-bet"
    REVIEW = "review"
    VERIFY = "verify"
    PAGE = "page"
    RESET = "reset"
    ERASE = "erase"
    CANCEL = "cancel"


def make_id(name: StrEnum, *numbers: int) -> str:
    return ":".join((_PREFIX, name, *map(str, numbers)))


def parse_id(custom_id: str) -> tuple[str, list[int]] | None:
    match = _ID.fullmatch(custom_id)
    return (match[1], [int(number) for number in match[2].split(":")[1:]]) if match else None
