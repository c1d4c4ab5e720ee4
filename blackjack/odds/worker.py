"""The process that does the coach's sums: `python -m blackjack.odds.worker`.

It answers pickled questions from its parent, and ends when its input closes. The system closes
that pipe however the parent dies, so no worker is ever left behind.
"""

import os
import pickle
import signal
import sys
from contextlib import suppress
from functools import lru_cache

from blackjack.engine.round import Mode
from blackjack.odds.analysis import analyse, chart_move
from blackjack.odds.casino import advise_casino
from blackjack.odds.position import Advice, Position
from blackjack.odds.solo import advise_solo, solo_value


@lru_cache(maxsize=2048)
def advise(position: Position) -> Advice:
    if position.mode is Mode.SOLO:
        return advise_solo(position.hand, position.total)
    return advise_casino(position)


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    if sys.platform != "win32":
        os.nice(10)  # clicks come first
    with suppress(EOFError, BrokenPipeError):
        while True:
            question, subject = pickle.load(sys.stdin.buffer)
            answer: object
            if question == "advise":
                answer = [advise(position) for position in subject]
            elif question == "judge":
                answer = [advise(each)._replace(by_the_chart=chart_move(each)) for each in subject]
            else:
                answer = analyse(subject) if question == "analyse" else solo_value()
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    serve()
