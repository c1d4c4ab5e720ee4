"""`python -m blackjack`. Each command imports what it needs, so the games need no packages."""

import argparse
import os
import sys
from collections.abc import Sequence

from blackjack.any_console import stop_printing, tolerate_any_console
from blackjack.cli import games, odds, simulate, storage, verify
from blackjack.cli.console import CommandError
from blackjack.version import __version__

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="blackjack", description="Blackjack in the terminal, and the bot's tools."
    )
    parser.add_argument("--version", action="version", version=f"blackjack {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (games, odds, simulate, verify, storage):
        module.add_commands(commands)
    arguments = parser.parse_args(argv)
    tolerate_any_console()
    # NumPy's threads gain nothing on sums this small, and on a busy machine they lose much.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        code: int | None = arguments.run(arguments)
        sys.stdout.flush()
    except CommandError as error:
        print(f"blackjack: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print()
        return _INTERRUPTED
    except BrokenPipeError:
        stop_printing()
        return 1
    return code or 0
