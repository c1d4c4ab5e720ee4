"""What the terminal commands share."""

import argparse
import re
from collections.abc import Callable
from typing import TypeAlias

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"  # noqa: SLF001 - no other name


class CommandError(Exception):
    """One line that names the cause."""


def whole_number(least: int, most: int) -> Callable[[str], int]:
    """An argument type that also takes `1,000,000`, `1_000_000` and `1e6`."""

    def parse(text: str) -> int:
        match = re.fullmatch(r"(\d{1,3}(?:[,_]\d{3}){1,6}|\d{1,18})(?:e(\d\d?))?", text.strip())
        number = int(re.sub("[,_]", "", match[1])) * 10 ** int(match[2] or 0) if match else -1
        if not least <= number <= most:
            raise argparse.ArgumentTypeError(
                f"{text!r} is not a whole number from {least:,} to {most:,}"
            )
        return int(number)

    return parse
