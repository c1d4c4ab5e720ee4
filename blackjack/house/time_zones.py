"""Time zones, by the names that admins type."""

from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global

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
    """The zones whose name, city, country or letters start so. The best known come first."""
    wanted, best_known = _folded(typed), set(get_global("windows_zone_mapping").values())
    found = (name for name in _names() if any(term.startswith(wanted) for term in _terms(name)))
    return sorted(found, key=lambda name: name not in best_known)


@cache
def _terms(name: str) -> tuple[str, ...]:
    country = Locale("en").territories.get(get_global("zone_territories").get(name), "")
    zone, year = ZoneInfo(name), datetime.now(UTC).year
    letters = (datetime(year, month, 1, tzinfo=zone).tzname() or "" for month in (1, 7))
    return tuple(map(_folded, (name, *name.split("/"), country, *letters)))


def _folded(typed: str) -> str:
    return "_".join(typed.lower().split())


@cache
def _names() -> list[str]:
    # Names such as EST ignore summer time, and Etc/GMT+1 is an hour behind UTC.
    places = (name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    return ["UTC", *sorted(places)]
