"""Printing on consoles that are not UTF-8, as many on Windows are, and into pipes."""

import io
import os
import sys


def tolerate_any_console() -> None:
    """Print a character that the console lacks as a question mark, and not as a traceback."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.errors != "replace":
            stream.reconfigure(errors="replace")


def stop_printing() -> None:
    """Silence the last flush, once the reader has gone, as `head` does."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
