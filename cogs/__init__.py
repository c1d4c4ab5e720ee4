"""The discord.py extension: everything that imports discord.

It is `cogs` in a checkout and `blackjack.cogs` once installed, so its own imports are relative.
"""

from .extension import setup

__all__ = ["setup"]
