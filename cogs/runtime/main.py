"""The flags and exit codes of `python bot.py` and `blackjack-bot`."""

import argparse
import logging
import sys
from importlib.util import find_spec

from blackjack.any_console import stop_printing, tolerate_any_console
from blackjack.cli.check import check
from blackjack.errors import (
    DatabaseInUseError,
    DatabaseUnavailableError,
    UnusableDatabaseError,
)
from blackjack.settings import load_settings
from blackjack.settings.sources import SettingsError, misspelling_warnings
from blackjack.version import __version__

from . import serving
from .login import DiscordUnreachableError
from .logs import set_up_logging

# From sysexits.h. A supervisor should restart after the first, and not after the second.
EXIT_TRY_LATER = 75
EXIT_BAD_SETTINGS = 78


def main() -> int:
    parser = argparse.ArgumentParser(
        description="Blackjack for Discord.",
        epilog="Settings come from the environment, or from .env in the working folder.",
    )
    parser.add_argument("--version", action="version", version=f"blackjack-bot {__version__}")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--check", action="store_true", help="check the settings and the database")
    instead.add_argument("--demo", action="store_true", help="play in a browser, with no token")
    parser.add_argument("--language", help="of the demo, such as de or pt-BR")
    arguments = parser.parse_args()
    if arguments.language and not arguments.demo:
        parser.error("--language goes with --demo; in Discord, each member's own is used")
    tolerate_any_console()
    try:
        if arguments.demo:
            _run_demo(arguments.language or "en")
        else:
            _run(only_check=arguments.check)
    except SettingsError as error:
        return _fail(str(error), EXIT_BAD_SETTINGS)
    except UnusableDatabaseError as error:
        return _fail(f"DATABASE_URL: {error}.", EXIT_BAD_SETTINGS)
    except DatabaseUnavailableError as error:
        return _fail(f"Cannot open the database at DATABASE_URL: {error}", EXIT_TRY_LATER)
    except (DatabaseInUseError, DiscordUnreachableError) as error:
        return _fail(str(error), EXIT_TRY_LATER)
    except BrokenPipeError:
        stop_printing()
        return 1
    except KeyboardInterrupt:
        pass
    return 0


def _run(*, only_check: bool) -> None:
    settings = load_settings()
    set_up_logging(settings.log_level, settings.secrets)
    for warning in misspelling_warnings():
        logging.getLogger("blackjack.settings").warning(warning)
    if only_check:
        check(settings)
        sys.stdout.flush()
    else:
        serving.run(settings)


def _run_demo(language: str) -> None:
    if find_spec("simcord") is None:
        raise SettingsError("The demo needs simcord: pip install -r requirements.txt")
    from . import demo

    demo.run(language)


def _fail(message: str, code: int) -> int:
    print(message, file=sys.stderr)
    return code
