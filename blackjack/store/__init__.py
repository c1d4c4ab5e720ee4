"""Tables, queries and migrations. Nothing here knows the rules of a game."""

from sqlalchemy import Connection

__all__ = ["Connection"]
