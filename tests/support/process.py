"""The real `bot.py` as a child process, pointed at a stand-in."""

import asyncio
import os
import socket
import subprocess
import sys
from pathlib import Path
from uuid import uuid4

import psutil

from blackjack.settings.sources import EXTENSION_NAMES, NAMES
from tests.support.standin import TOKEN

ROOT = Path(__file__).parents[2]


async def eventually(condition, seconds=30):
    async with asyncio.timeout(seconds):
        while not (result := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return result


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class BotProcess:
    def __init__(self, discord, folder, command=(sys.executable, ROOT / "bot.py"), **settings):
        self.discord = discord
        self.settings = {"DISCORD_TOKEN": TOKEN, **settings}
        self.shard_id = int(settings.get("SHARD_IDS", 0))
        self.process = None
        self._folder = Path(folder)
        self._command = command
        self._log = self._folder / f"bot-{uuid4().hex}.log"

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8")

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        self.kill()

    def spawn(self):
        python, script = self._command
        launch = [python, Path(__file__).with_name("launch.py")]
        inherited = {
            name: value
            for name, value in os.environ.items()
            if name.upper() not in (*NAMES, *EXTENSION_NAMES, "NO_PROXY")
        }
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                [*launch, self.discord.url, self.discord.gateway.url, script],
                cwd=self._folder,
                env=inherited | self.settings,
                stdout=log,
                stderr=subprocess.STDOUT,
            )

    async def start(self):
        sessions = self.discord.gateway.sessions
        sessions.pop(self.shard_id, None)
        self.spawn()
        await eventually(lambda: self.shard_id in sessions or self.process.poll() is not None)
        assert self.process.poll() is None, self.log

    def kill(self):
        self.process.kill()
        self.process.wait()

    async def exit_code(self):
        await eventually(lambda: self.process.poll() is not None)
        return self.process.returncode

    def family(self):
        """The bot and its odds worker."""
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children()]

    def cpu_seconds(self):
        return sum(sum(each.cpu_times()[:2]) for each in self.family())

    def resident_mib(self):
        return sum(each.memory_info().rss for each in self.family()) / 2**20
