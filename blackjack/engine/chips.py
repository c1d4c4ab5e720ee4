"""Chips are counted in tenths, so that 3:2, 6:5, insurance and surrender never round."""

from decimal import Decimal

TENTHS = 10


def in_chips(tenths: int) -> Decimal:
    return Decimal(tenths) / TENTHS


def format_chips(tenths: int, *, signed: bool = False) -> str:
    """``10075`` as ``1,007.5``."""
    whole, tenth = divmod(abs(tenths), TENTHS)
    sign = "-" if tenths < 0 else "+" if signed and tenths else ""
    return f"{sign}{whole:,}.{tenth}" if tenth else f"{sign}{whole:,}"
