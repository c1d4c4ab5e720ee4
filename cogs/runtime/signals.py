"""The signals that ask the bot to stop."""

import asyncio
import signal


def on_signal() -> asyncio.Event:
    """Return an event that is set by Ctrl-C, SIGTERM or the closing of the terminal.

    The handlers outlast the loop, so a second signal cannot cut the closing of the database short.
    """
    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def ask_to_stop(*_: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop.set)

    signal.signal(signal.SIGINT, ask_to_stop)
    signal.signal(signal.SIGTERM, ask_to_stop)
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup
        signal.signal(signal.SIGHUP, ask_to_stop)
    return stop
