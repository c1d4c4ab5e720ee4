"""`--check`: the settings and the database, without Discord and without changing anything."""

import os
from urllib.parse import urlsplit

from blackjack.errors import UnusableDatabaseError
from blackjack.house.operating import application
from blackjack.house.operating.restoring import contents
from blackjack.settings import Settings
from blackjack.store import moves, restores
from blackjack.store.database import Database
from blackjack.store.migrate import REVISIONS, require_right_to_migrate, stored_revision

_NO_LINK = "not set: Discord's terms ask for one; see docs/getting-started.md#going-live"


def check(settings: Settings) -> None:
    with Database(settings.database_url) as database:
        shown = {
            "DISCORD_TOKEN": "set (hidden); only Discord can say whether it is valid",
            "DISCORD_GUILD_ID": settings.guild_id or "not set: commands sync globally",
            "DATABASE_URL": database,
            "ROUND_RETENTION_DAYS": settings.retention_days,
            "SHARD_COUNT": settings.shard_count or "automatic",
            "SHARD_IDS": ",".join(map(str, settings.shard_ids or ())) or "all",
            "HEALTH_PORT": settings.health_port or "off",
            "HEALTH_HOST": settings.health_host,
            "PROBE_PORT": settings.probe_port or "off",
            "HTTPS_PROXY": urlsplit(settings.proxy or "").netloc.rpartition("@")[2] or "not used",
            "LOG_LEVEL": settings.log_level,
            "PRIVACY_URL": settings.privacy_url or _NO_LINK,
            "SUPPORT_URL": settings.support_url or _NO_LINK,
        }
        for name, value in shown.items():
            print(f"{name:<22}{value}")
        for path in (database.path.parent, database.path) if database.path else ():
            if path.exists() and not os.access(path, os.W_OK):
                raise UnusableDatabaseError(f"{path} is not writable by this user")
        revision = stored_revision(database)
        if database.path is None:
            seconds = database.round_trip_seconds()
            print(f"A round trip to the database takes {1_000 * seconds:.1f} ms.")
        if revision != REVISIONS[-1]:
            require_right_to_migrate(database)
        if revision:
            with database.reading() as db:
                moves.refuse_if_moved(db)
                print(f"The database has {contents(db)}.")
                if owner := application.owner(db):
                    print(f"It takes only the token of application {owner}.")
                if restores.is_restored(db):
                    print("The database is a restored copy; the next start ends its games.")
    if revision is None:
        print("The database is empty; the first start sets it up.")
    elif revision == REVISIONS[-1]:
        print(f"The database is up to date (format {revision}).")
    else:
        print(f"The database has format {revision}; the next start upgrades it.")
