"""`make run`: the bot on Discord if there is a token, and the demo if not."""

import sys
from contextlib import suppress

from blackjack.settings.sources import SettingsError, missing_token_message, read_values
from cogs.runtime.main import main

if __name__ == "__main__":
    with suppress(SettingsError):  # the bot reports it
        if not read_values().keys() & {"DISCORD_TOKEN", "DISCORD_TOKEN_FILE"}:
            print(missing_token_message(), "Starting the demo instead.", sep="\n")
            sys.argv.append("--demo")
    sys.exit(main())
