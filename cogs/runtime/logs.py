"""Logs on stdout, with secrets taken out of every line and traceback."""

import logging
import sys
from collections.abc import Sequence

from ..dispatch.failures import hide_tokens


class Redacting(logging.Formatter):
    def __init__(self, secrets: Sequence[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = secrets

    def format(self, record: logging.LogRecord) -> str:
        line = hide_tokens(super().format(record))
        for secret in self._secrets:
            line = line.replace(secret, "[hidden]")
        return line


def set_up_logging(level: str, secrets: Sequence[str] = ()) -> None:
    handler = logging.StreamHandler(sys.stdout)
    handler.setFormatter(Redacting(secrets))
    # Libraries stay at WARNING: below that, discord.py logs whole payloads, tokens included.
    logging.basicConfig(
        level=max(logging.WARNING, logging.getLevelNamesMapping()[level]), handlers=[handler]
    )
    for ours in ("blackjack", "cogs"):
        logging.getLogger(ours).setLevel(level)
