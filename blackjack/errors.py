"""The errors that operators and hosts meet. Members meet refusals instead."""


class DatabaseUnavailableError(Exception):
    """The database is locked, full, unreachable or overloaded. Nothing was changed."""


class OutcomeUnknownError(DatabaseUnavailableError):
    """The database went quiet during a commit, which may or may not have gone through."""


class DatabaseInUseError(Exception):
    """Another bot process holds this SQLite file, or these shards."""


class UnusableDatabaseError(Exception):
    """Retrying will not help: the operator has to change something."""


class NotEnoughChipsError(Exception):
    """A host's `adjust` would take more chips than the member has. Nothing was changed."""
