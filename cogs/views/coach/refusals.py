"""Refusals of the challenge and of practice, in words."""

from blackjack.house.learning import refusals
from blackjack.house.refusal import Refusal

from .. import words
from ..language import Language, message

_TEXTS: dict[type[Refusal], str] = {
    refusals.ChallengeIsGone: message("That challenge is over. `/challenge` opens the latest."),
    refusals.AlreadyShared: message("You have shared this result already."),
    refusals.NoSurrenderHere: message("These rules have no surrender. Pick another topic."),
    refusals.PracticeIsGone: message("That practice is over. `/practice` starts another."),
}


def refusal_text(refusal: Refusal, language: Language) -> str | None:
    """Word a refusal, or return None if it is on another subject."""
    match refusal:
        case refusals.ChallengeCountsAsTaken():
            return language.say(
                "You deleted your data today, so today's challenge counts as taken. The next "
                "comes {when}, and `/practice` is open now.",
                when=words.when(refusal.next_at),
            )
    text = _TEXTS.get(type(refusal))
    return text and language.say(text, **vars(refusal))
