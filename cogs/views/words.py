"""Phrases that several messages share."""

from collections.abc import Iterable

from blackjack.engine.cards import ACE, Card, face
from blackjack.engine.chips import format_chips
from blackjack.engine.round import Move
from blackjack.engine.view import HandView, Outcome
from blackjack.house.options import MAX_BALANCE

AS_TEXT = "\N{VARIATION SELECTOR-15}"
MAX_CONTENT = 2_000
MAX_ALT_TEXT = 1_024

MOVE_LABELS = {
    Move.HIT: "Hit",
    Move.STAY: "Stay",
    Move.DOUBLE: "Double",
    Move.SPLIT: "Split",
    Move.SURRENDER: "Surrender",
    Move.INSURE: "Insurance",
    Move.DECLINE: "No insurance",
}
OUTCOME_WORDS = {
    Outcome.BLACKJACK: "blackjack",
    Outcome.WIN: "wins",
    Outcome.PUSH: "push",
    Outcome.TIE: "tie",
    Outcome.LOSE: "loses",
    Outcome.BUST: "bust",
    Outcome.SURRENDER: "surrendered",
}


def cards(shown: Iterable[Card]) -> str:
    """A code span, and a selector after each suit, keep the suits from turning into emoji.

    As emoji, spades and clubs all but vanish on Discord's dark themes.
    """
    return f"`{' '.join(face(card) + AS_TEXT for card in shown)}`"


def total(hand: HandView) -> str:
    return f"soft {hand.total}" if hand.soft and hand.outcome is None else str(hand.total)


def fixed_aces(hand: HandView) -> str:
    pairs = zip(hand.cards, hand.fixed_values, strict=False)
    aces = [f"{cards([card])} fixed at {value}" for card, value in pairs if card.points == ACE]
    return ", ".join(aces)


def chips(tenths: int) -> str:
    amount = format_chips(tenths)
    return f"{amount} chip{'s' * (amount != '1')}"


def capped(lost: int) -> str:
    if not lost:
        return ""
    return f" A balance stops at {chips(MAX_BALANCE)}, so {format_chips(lost)} did not fit."


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def when(at: float) -> str:
    return f"<t:{at:.0f}:R>"


def listed(items: Iterable[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def link(guild_id: int, channel_id: int, message_id: int) -> str:
    return f"https://discord.com/channels/{guild_id or '@me'}/{channel_id}/{message_id}"
