"""The bot's line to the odds worker, which runs apart so that its sums never delay a click."""

import asyncio
import pickle
import subprocess
import threading
import time
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import IO, Any, cast

from blackjack.child_process import start_module
from blackjack.engine.rules import Rules
from blackjack.odds.chart import Analysis
from blackjack.odds.position import Advice, Position
from blackjack.odds.syllabus import Syllabus

MAX_QUEUED = 32
MAX_SYLLABUSES = 8  # each takes half a megabyte, and is quick to make again
# Many times what an answer takes, as the worker gives way to everything else on the machine.
SECONDS_ALLOWED = {"advise": 20, "judge": 40, "solo value": 20, "analyse": 20}
ANALYSIS_SECONDS = 120
_POLL_SECONDS = 0.02


class CoachBusyError(Exception):
    pass


class CoachFailedError(Exception):
    """The worker died or hung. The next question starts another."""


class _Packed:
    """An analysis in a tenth of its memory. Grading needs only the edge, so that is kept out."""

    def __init__(self, analysis: Analysis) -> None:
        self.house_edge = analysis.house_edge
        self._bytes = zlib.compress(pickle.dumps(analysis))

    def unpack(self) -> Analysis:
        return cast(Analysis, pickle.loads(zlib.decompress(self._bytes)))


class Coach:
    def __init__(self) -> None:
        self.queued = 0
        self.syllabuses: dict[Rules, Syllabus] = {}  # the last that `learn` has made
        self._line = ThreadPoolExecutor(1, thread_name_prefix="coach")
        self._analysis_line = ThreadPoolExecutor(1, thread_name_prefix="analysis")
        self._worker: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._analyses: dict[Rules, _Packed] = {}  # there are only 128 rule sets
        self._solo_value: float | None = None

    async def advise(self, positions: list[Position]) -> list[Advice]:
        return cast(list[Advice], await self._ask("advise", positions)) if positions else []

    async def judge(self, positions: list[Position]) -> list[Advice]:
        """`advise`, with what the chart says too."""
        return cast(list[Advice], await self._ask("judge", positions)) if positions else []

    async def analyse(self, rules: Rules) -> Analysis:
        return (await self._packed_analysis(rules)).unpack()

    async def learn(self, rules: Rules) -> Syllabus:
        syllabus = self.syllabuses[rules] = Syllabus(rules, await self.analyse(rules))
        if len(self.syllabuses) > MAX_SYLLABUSES:
            del self.syllabuses[next(iter(self.syllabuses))]
        return syllabus

    async def expected_gain(self, rules: Rules | None) -> float:
        """What best play gains a round, per stake: in the casino, or without `rules` in solo."""
        if rules:
            return -(await self._packed_analysis(rules)).house_edge
        if self._solo_value is None:
            self._solo_value = cast(float, await self._ask("solo value", None))
        return self._solo_value

    async def check(self) -> None:
        """Raise `CoachFailedError` if the worker cannot answer even an empty question."""
        await self._ask("advise", [])

    def close(self) -> None:
        self._closed = True
        if worker := self._worker:
            worker.kill()
        self._analysis_line.shutdown(cancel_futures=True)
        self._line.shutdown(cancel_futures=True)
        self._stop_worker()

    async def _packed_analysis(self, rules: Rules) -> _Packed:
        if rules not in self._analyses:
            await self._queue(self._analysis_line, partial(self._fetch_analysis, rules))
        return self._analyses[rules]

    async def _ask(self, question: str, subject: object) -> Any:
        return await self._queue(self._line, partial(self._exchange, (question, subject)))

    async def _queue(self, line: ThreadPoolExecutor, work: Callable[[], Any]) -> Any:
        if self.queued >= MAX_QUEUED:
            raise CoachBusyError
        self.queued += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(line, work)
        finally:
            self.queued -= 1

    def _fetch_analysis(self, rules: Rules) -> None:
        """Ask until it is ready, and leave the line free in between."""
        if rules in self._analyses:  # for whoever was before in the queue
            return
        give_up_at, workers = time.perf_counter() + ANALYSIS_SECONDS, set[object]()
        while time.perf_counter() < give_up_at and len(workers) < 2:
            if analysis := self._line.submit(self._exchange, ("analyse", rules)).result():
                self._analyses[rules] = _Packed(analysis)
                return
            workers.add(self._worker)  # a second one means that the first has died
            time.sleep(_POLL_SECONDS)
        self._line.submit(self._stop_worker).result()
        raise CoachFailedError("an analysis hung or killed its worker")

    def _exchange(self, request: tuple[str, object]) -> Any:
        if self._closed:
            raise CoachBusyError
        if self._worker is None or self._worker.poll() is not None:
            self._stop_worker()
            self._worker = start_module("blackjack.odds.worker")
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
