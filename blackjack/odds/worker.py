"""The process that does the coach's sums: `python -m blackjack.odds.worker`.

It answers pickled questions from its parent, and ends when its input closes. The system closes
that pipe however the parent dies, so no worker is ever left behind.
"""

import os
import pickle
import signal
import sys
from concurrent.futures import Future
from contextlib import suppress
from functools import lru_cache
from threading import Thread

from blackjack.engine.round import Mode
from blackjack.engine.rules import Rules
from blackjack.odds.analysis import analyse, chart_move, opening_advice
from blackjack.odds.casino import advise_casino
from blackjack.odds.chart import Analysis, Chart
from blackjack.odds.position import Advice, Position
from blackjack.odds.solo import advise_solo, solo_value


@lru_cache(maxsize=512)
def advise(position: Position) -> Advice:
    if position.mode is Mode.SOLO:
        return advise_solo(position.hand, position.total)
    return advise_casino(position)


_under_way: dict[Rules, Future[Analysis]] = {}
_charts: dict[Rules | None, Chart] = {}  # of the rule sets analysed so far
_in_full: dict[Rules | None, Analysis] = {}  # only of the default rules, which most servers keep


def judge(position: Position) -> Advice:
    analysis = _in_full.get(position.rules)
    advice = (analysis and opening_advice(position, analysis)) or advise(position)
    return advice._replace(by_the_chart=chart_move(position, _charts.get(position.rules)))


def analysis_if_ready(rules: Rules) -> Analysis | None:
    """The analysis, or None while its thread, which lets hints be answered, is still at work."""
    if rules not in _under_way:
        future = _under_way[rules] = Future()
        Thread(target=_analyse_into, args=(future, rules), daemon=True).start()
    return _under_way.pop(rules).result() if _under_way[rules].done() else None


def _analyse_into(future: Future[Analysis], rules: Rules) -> None:
    try:
        analysis = analyse(rules)
        _charts[rules] = analysis.chart
        if rules == Rules():
            _in_full[rules] = analysis
        future.set_result(analysis)
    except Exception as error:
        future.set_exception(error)


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    if sys.platform != "win32":
        os.nice(10)  # clicks come first
    sys.setswitchinterval(0.000_2)  # a hint gets its turn beside an analysis this soon
    with suppress(EOFError, BrokenPipeError):
        while True:
            question, subject = pickle.load(sys.stdin.buffer)
            answer: object
            if question == "judge":
                answer = [judge(position) for position in subject]
            else:
                answer = analysis_if_ready(subject) if question == "analyse" else solo_value()
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    serve()
