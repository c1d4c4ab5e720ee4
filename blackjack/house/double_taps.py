"""Telling the second half of a double tap from a press that was meant."""

DOUBLE_TAP_SECONDS = 0.5


def is_double_tap(at: float, previous_at: float) -> bool:
    return abs(at - previous_at) < DOUBLE_TAP_SECONDS
