"""Keeping a long run's memory near what is in use, and not at its largest burst."""

import gc

from blackjack import heap

# Young objects are collected less often than by default, as they are mostly presses in flight.
# Old ones are collected as often, or the cycles of slow presses would pile up by the megabyte.
_THRESHOLDS = (5_000, 2, 2)
_OLDEST = 2


def tune_collector() -> None:
    """Call it once the bot is built."""
    gc.freeze()  # modules never become garbage, so full collections need not walk them
    gc.set_threshold(*_THRESHOLDS)
    gc.callbacks.append(_after_a_full_collection)


def _after_a_full_collection(phase: str, details: dict[str, int]) -> None:
    if phase == "stop" and details["generation"] == _OLDEST:
        heap.give_back_free_pages()
