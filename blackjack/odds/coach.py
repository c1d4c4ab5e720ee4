"""The bot's link to the odds worker, which runs apart so that its sums never delay a click."""

import asyncio
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, Any, TypeVar, cast

from blackjack.engine.rules import Rules
from blackjack.odds.chart import Analysis
from blackjack.odds.position import Advice, Position
from blackjack.odds.syllabus import Syllabus

T = TypeVar("T")

MAX_QUEUED = 32
MAX_RULE_SETS = 8  # whose analyses and syllabuses are kept; each takes about a megabyte
# Many times what an answer takes, as the worker gives way to everything else on the machine.
SECONDS_ALLOWED = {"judge": 40, "solo value": 20, "analyse": 20}
ANALYSIS_SECONDS = 120
_POLL_SECONDS = 0.02
_SECRETS = ("DISCORD_TOKEN", "DATABASE_URL")


class CoachBusyError(Exception):
    pass


class CoachFailedError(Exception):
    """The worker died or hung. The next question starts another."""


class Coach:
    def __init__(self) -> None:
        self.queued = 0
        self.syllabuses: dict[Rules, Syllabus] = {}  # the last that `learn` has made
        self._hint_thread = ThreadPoolExecutor(1, thread_name_prefix="coach")
        self._analysis_thread = ThreadPoolExecutor(1, thread_name_prefix="analysis")
        self._worker: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._analyses: dict[Rules, Analysis] = {}
        self._house_edges: dict[Rules, float] = {}  # of every rule set met, for grading
        self._solo_value: float | None = None

    async def judge(self, positions: list[Position]) -> list[Advice]:
        """The value of each move in each position, with what the chart says."""
        return cast(list[Advice], await self._ask("judge", positions)) if positions else []

    async def analyse(self, rules: Rules) -> Analysis:
        analysis = self._analyses.get(rules)
        return analysis or await self._queue(
            self._analysis_thread, partial(self._fetch_analysis, rules)
        )

    async def learn(self, rules: Rules) -> Syllabus:
        return _keep(self.syllabuses, rules, Syllabus(rules, await self.analyse(rules)))

    async def expected_gain(self, rules: Rules | None) -> float:
        """What best play gains a round, per stake: in the casino, or without `rules` in solo."""
        if rules:
            if rules not in self._house_edges:
                self._house_edges[rules] = (await self.analyse(rules)).house_edge
            return -self._house_edges[rules]
        if self._solo_value is None:
            self._solo_value = cast(float, await self._ask("solo value", None))
        return self._solo_value

    async def check(self) -> None:
        """Raise `CoachFailedError` if the worker cannot answer even an empty question."""
        await self._ask("judge", [])

    def close(self) -> None:
        self._closed = True
        if worker := self._worker:
            worker.kill()
        self._analysis_thread.shutdown(cancel_futures=True)
        self._hint_thread.shutdown(cancel_futures=True)
        self._stop_worker()

    async def _ask(self, question: str, subject: object) -> Any:
        return await self._queue(self._hint_thread, partial(self._exchange, (question, subject)))

    async def _queue(self, thread: ThreadPoolExecutor, work: Callable[[], T]) -> T:
        if self.queued >= MAX_QUEUED:
            raise CoachBusyError
        self.queued += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(thread, work)
        finally:
            self.queued -= 1

    def _fetch_analysis(self, rules: Rules) -> Analysis:
        """Ask until it is ready, and leave the thread free in between."""
        if rules in self._analyses:  # for whoever was before in the queue
            return self._analyses[rules]
        give_up_at, workers = time.perf_counter() + ANALYSIS_SECONDS, set[object]()
        while time.perf_counter() < give_up_at and len(workers) < 2:
            if analysis := self._hint_thread.submit(self._exchange, ("analyse", rules)).result():
                return _keep(self._analyses, rules, cast(Analysis, analysis))
            workers.add(self._worker)  # a second one means that the first has died
            time.sleep(_POLL_SECONDS)
        self._hint_thread.submit(self._stop_worker).result()
        raise CoachFailedError("an analysis hung or killed its worker")

    def _exchange(self, request: tuple[str, object]) -> Any:
        if self._closed:
            raise CoachBusyError
        if self._worker is None or self._worker.poll() is not None:
            self._stop_worker()
            self._worker = _start_worker()
        worker = self._worker
        questions, answers = cast(IO[bytes], worker.stdin), cast(IO[bytes], worker.stdout)
        watchdog = threading.Timer(SECONDS_ALLOWED[request[0]], worker.kill)
        watchdog.start()
        try:
            pickle.dump(request, questions)
            questions.flush()
            return pickle.load(answers)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self._stop_worker()
            raise CoachFailedError("the odds worker died or hung, and was stopped") from error
        finally:
            watchdog.cancel()

    def _stop_worker(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            with suppress(OSError), worker:
                worker.kill()


def _keep(cache: dict[Rules, T], rules: Rules, value: T) -> T:
    """Add a value to a cache, in place of the oldest if that is full, and return it."""
    cache[rules] = value
    if len(cache) > MAX_RULE_SETS:
        del cache[next(iter(cache))]
    return value


def _start_worker() -> subprocess.Popen[bytes]:
    environment = {name: value for name, value in os.environ.items() if not name.endswith(_SECRETS)}
    return subprocess.Popen(
        [sys.executable, "-m", "blackjack.odds.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parents[2],  # so that a checkout works without being installed
        env=environment | {"OPENBLAS_NUM_THREADS": "1"},
    )
