"""Time zones, by the names that admins type."""

from functools import cache
from zoneinfo import available_timezones

from blackjack.house.refusal import UnknownTimeZone


def zone_named(typed: str) -> str:
    """The IANA name for a zone or its city, in any letter case."""
    wanted = _folded(typed)
    by_name = [name for name in _names() if name.lower() == wanted]
    found = by_name or [name for name in _names() if name.lower().endswith(f"/{wanted}")]
    if len(found) != 1:
        raise UnknownTimeZone(typed)
    return found[0]


def zones_like(typed: str) -> list[str]:
    """The names that contain the text, those of which it starts a part first."""
    wanted = _folded(typed)
    found = (name for name in _names() if wanted in name.lower())
    return sorted(found, key=lambda name: f"/{wanted}" not in f"/{name.lower()}")


def _folded(typed: str) -> str:
    return "_".join(typed.lower().split())


@cache
def _names() -> list[str]:
    # Names such as EST ignore summer time, and Etc/GMT+1 is an hour behind UTC.
    places = (name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    return ["UTC", *sorted(places)]
