"""An event loop whose clock jumps to the next timer whenever nothing else can happen.

Sockets are real, and on Linux's loopback what is sent can be read at once. Work for other threads
is done on the spot. So a day passes in moments, and a run repeats exactly.
"""

import asyncio
import datetime
from contextlib import contextmanager
from types import SimpleNamespace

import discord
import pytest
from discord.ext import tasks

START = 1_800_000_000


class Clock:
    def __init__(self, loop):
        self.elapsed = 0.0
        self._origin = float(int(loop.time()) + 1)

    def loop_time(self):
        return self._origin + self.elapsed

    def utcnow(self):
        return datetime.datetime.fromtimestamp(START + self.elapsed, datetime.UTC)

    def jump(self, seconds):
        """As when a process is suspended: the time passes with nothing running."""
        self.elapsed += seconds


@contextmanager
def virtual_time():
    loop = asyncio.get_running_loop()
    clock, real_select = Clock(loop), loop._selector.select

    def select(timeout):
        if events := real_select(0):
            return events
        if timeout is None:
            raise RuntimeError("nothing is left that could happen")
        clock.jump(timeout)
        return []

    def run_at_once(_, function, *args):
        future = loop.create_future()
        try:
            future.set_result(function(*args))
        except Exception as error:
            future.set_exception(error)
        return future

    class VirtualDatetime(datetime.datetime):
        @staticmethod
        def now(_):
            return clock.utcnow()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(loop._selector, "select", select)
        patch.setattr(loop, "time", clock.loop_time)
        patch.setattr(loop, "run_in_executor", run_at_once)
        patch.setattr(loop, "_clock_resolution", 1e-6)
        patch.setattr(
            "blackjack.house.discord_clock.time", SimpleNamespace(monotonic=clock.loop_time)
        )
        patch.setattr(discord.utils, "utcnow", clock.utcnow)
        patch.setattr(
            discord.utils,
            "compute_timedelta",
            lambda at: max((at - clock.utcnow()).total_seconds(), 0),
        )
        patch.setattr(
            tasks, "datetime", SimpleNamespace(**vars(datetime) | {"datetime": VirtualDatetime})
        )
        yield clock
