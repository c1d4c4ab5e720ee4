"""DATABASE_URL, as people write it."""

from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from blackjack.errors import UnusableDatabaseError

DEFAULT_URL = "sqlite:///blackjack.db"

_FOR_OTHER_DRIVERS = (
    "pgbouncer",
    "connection_limit",
    "pool_timeout",
    "statement_cache_size",
    "supa",
    "workaround",
)
_EXAMPLES = f"write it like {DEFAULT_URL} or postgresql://user:password@host/blackjack"


def parse_url(text: str) -> URL:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise UnusableDatabaseError(f"not a database URL; {_EXAMPLES}") from None
    backend = url.get_backend_name()
    if backend in ("postgresql", "postgres"):
        if "@" in (url.host or ""):
            raise UnusableDatabaseError("the password has an @ in it; write that as %40")
        if find_spec("psycopg") is None:
            raise UnusableDatabaseError('PostgreSQL needs a driver: pip install ".[postgres]"')
        return url.set(drivername="postgresql+psycopg", query=_for_libpq(url.query))
    if backend != "sqlite":
        raise UnusableDatabaseError(f"{backend} is not supported; {_EXAMPLES}")
    if url.host or not url.database or url.database == ":memory:":
        raise UnusableDatabaseError(f"SQLite needs three slashes and a file, as in {DEFAULT_URL}")
    try:
        path = Path(url.database).expanduser().resolve()
    except UnicodeEncodeError:
        raise UnusableDatabaseError(
            "this locale cannot spell that path; set LANG=C.UTF-8"
        ) from None
    if not path.parent.is_dir():
        raise UnusableDatabaseError(
            f"the folder {path.parent} does not exist. Create it, or for an absolute path write "
            "four slashes, as in sqlite:////data/blackjack.db"
        )
    if path.is_dir():
        raise UnusableDatabaseError(f"{path} is a folder; name a file in it")
    return url.set(drivername="sqlite", database=str(path))


def _for_libpq(given: Mapping[str, str | tuple[str, ...]]) -> dict[str, str | tuple[str, ...]]:
    """Drop from a URL's query the settings that providers add for other drivers."""
    from psycopg.pq import Conninfo

    query = {name: value for name, value in given.items() if name not in _FOR_OTHER_DRIVERS}
    if query.pop("schema", "public") != "public":
        raise UnusableDatabaseError("leave out `schema`, and set the user's search_path instead")
    if query.pop("ssl", "false") not in ("false", "0"):
        query.setdefault("sslmode", "require")
    known = {option.keyword.decode() for option in Conninfo.get_defaults()}
    if unknown := sorted(query.keys() - known):
        raise UnusableDatabaseError(
            f"PostgreSQL's driver does not know `{unknown[0]}`; leave it out"
        )
    return query


def sqlite_path(url: URL) -> Path | None:
    return Path(url.database) if url.drivername == "sqlite" and url.database else None


def passwords(url: URL) -> list[str]:
    in_query = (value for key, value in url.query.items() if "password" in key)
    return [str(secret) for secret in (url.password, *in_query) if secret]


def without_secrets(url: URL) -> str:
    hidden = [key for key in url.query if "password" in key]
    return str(sqlite_path(url) or url.difference_update_query(hidden).render_as_string())
