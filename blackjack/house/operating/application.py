"""The Discord application that a database belongs to.

Another application is in other servers, so under its token these would seem to have removed the
bot, and their data would be erased.
"""

from blackjack.errors import UnusableDatabaseError
from blackjack.house.operating.upgrade import upgrade
from blackjack.house.transaction import Transaction
from blackjack.store import Connection
from blackjack.store.database import Database
from blackjack.store.leases import while_no_bot_runs
from blackjack.store.queries import facts, guilds

_OWNER = "application"


def owner(db: Connection) -> str | None:
    return facts.get(db, _OWNER)


def claim(tx: Transaction, application_id: int) -> None:
    """Give a new database to this application, or refuse one that is another's."""
    known = owner(tx.db)
    if known is None:
        facts.put(tx.db, _OWNER, str(application_id))
    elif known != str(application_id):
        raise UnusableDatabaseError(
            f"this database belongs to application {known}, and the bot's token to "
            f"{application_id}. Use the right token or another database, or to give the data to "
            f"this application, run `blackjack hand-over {application_id}`"
        )


def hand_over(database: Database, application_id: int) -> str | None:
    """Give the data to another application, and return the former one's id.

    Each server then has a year in which to add the new bot.
    """
    database.claim()
    upgrade(database)
    with while_no_bot_runs(database) as db:
        former = owner(db)
        facts.put(db, _OWNER, str(application_id))
        guilds.forget_memberships(db)
    return former
