"""The Discord bot: `python bot.py`, or `blackjack-bot` once installed."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036 - before the imports that would fail
    print(f"This needs Python 3.11 or newer, and not {sys.version.split()[0]}.", file=sys.stderr)
    sys.exit(78)

from cogs.runtime.main import main

if __name__ == "__main__":
    sys.exit(main())
