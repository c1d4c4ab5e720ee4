"""A question, and above it the verdict on the one before."""

from functools import partial

from blackjack.engine.cards import ACE, TEN
from blackjack.engine.view import HandView
from blackjack.house.learning.practice import Practice, Topic
from blackjack.house.learning.questions import ShownQuestion, Verdict
from blackjack.odds.position import blackjack_to_come
from blackjack.odds.reasons import rival_of
from blackjack.picture.scene import Place, Scene

from .. import words
from ..components import ButtonSpec
from ..ids import ANSWERS, Button, make_id
from ..language import Language, message
from ..payload import BY_RESULT, OPEN, Payload
from ..table.picture import dealers, labelled, table_picture
from .figures import EXAMPLE_BET, brief_text, odds_button
from .reasons import reason_text
from .situations import situation_text

COSTLY = 0.1  # of the stake: from here on a mistake is red, and not yellow

_PRACTICE_TITLES = {
    Topic.NEEDED: message("Practice"),
    Topic.HARD: message("Practice: hard hands"),
    Topic.SOFT: message("Practice: soft hands"),
    Topic.PAIRS: message("Practice: pairs"),
    Topic.SURRENDER: message("Practice: surrender"),
    Topic.INSURANCE: message("Practice: insurance"),
}


def practice_payload(practice: Practice, language: Language) -> Payload:
    score, rules = "", words.preset_title(practice.rules, language) if practice.rules else ""
    if practice.answered:
        score = language.say(
            "{right} of {answered} right",
            right=language.number(practice.right),
            answered=language.number(practice.answered),
        )
    return question_payload(
        words.dotted(language.say(_PRACTICE_TITLES[practice.topic]), rules, score),
        practice.posed,
        practice.verdict,
        make_id(Button.PRACTICE_ANSWER, practice.number),
        language,
        with_picture=practice.with_picture,
    )


def question_payload(
    title: str,
    posed: ShownQuestion,
    verdict: Verdict | None,
    id_start: str,
    language: Language,
    *,
    with_picture: bool,
) -> Payload:
    """A question and its answers. Each button's id is `id_start` and then its move."""
    say, view, moves = language.say, posed.view, posed.position.moves
    assert view.dealer is not None
    own, asked = view.active_hand(0), message("You have {hand}. What is your best move?")
    if view.insuring:
        asked = message("You have {hand}. Do you take insurance?")
    hand = f"{words.cards(own.cards)} **{words.total(own, language)}**"
    lines = [
        verdict_text(verdict, language) if verdict else "",
        f"### {title}",
        words.dealer_in_play(view.dealer, language),
        say(asked, hand=hand),
        _small_print(posed, verdict.posed if verdict else None, language),
    ]
    # All of one colour, as any other would look like the answer.
    buttons = [ButtonSpec(words.move(m, language), f"{id_start}:{ANSWERS.index(m)}") for m in moves]
    picture = table_picture(partial(_scene, view.dealer, own), language) if with_picture else None
    odds = [last_odds_button(verdict, language)] if verdict else []
    accent = BY_RESULT[-1 if verdict.cost else 1] if verdict else OPEN
    return Payload("\n".join(filter(None, lines)), accent, [buttons, odds], picture)


def verdict_text(verdict: Verdict, language: Language) -> str:
    (_, position), move, advice = verdict
    if verdict.cost:
        text = message("✗ With {situation}: **{best}**, not {move}.")
    else:
        text = message("✓ With {situation}: **{move}** is right.")
    said = language.say(
        text,
        situation=situation_text(position, language),
        move=words.move(move, language),
        best=words.move(advice.best, language),
    )
    rival = rival_of(advice) if move is advice.best else move
    values = brief_text(advice, (advice.best, rival), EXAMPLE_BET, language)
    on_average = language.say("Average on a bet of 100: {values}", values=values)
    return f"{said}\n{reason_text(position, advice, rival, language)}\n{words.small(on_average)}"


def last_odds_button(verdict: Verdict, language: Language) -> ButtonSpec:
    return odds_button(
        language.say("Odds of the last hand"), verdict.posed.position, verdict.advice
    )


def square(verdict: Verdict) -> str:
    if not verdict.cost:
        return "🟩"
    return "🟨" if verdict.cost < COSTLY else "🟥"


def _scene(dealer: HandView, own: HandView, language: Language) -> Scene:
    you, hands = language.say("You"), (labelled(own._replace(stake=0), language),)
    place = Place(you, hands, on_turn=True, undrawable_name=you)
    return Scene(language.say("WHAT IS YOUR BEST MOVE?"), (place,), dealers(dealer, language))


def _small_print(posed: ShownQuestion, before: ShownQuestion | None, language: Language) -> str:
    """Explain each word that the question `before` did not have."""
    say, position, notes = language.say, posed.position, []
    if posed.view.insuring:
        notes.append(say("It costs half your bet, and wins if the dealer has blackjack."))
    elif blackjack_to_come(position):
        notes.append(say("The dealer can still get blackjack, which takes all bets."))
    elif position.upcard in (ACE, TEN):
        notes.append(say("The dealer has checked, and has no blackjack."))
    if posed.view.active_hand(0).soft and not (before and before.view.active_hand(0).soft):
        notes.append(say("A **soft** hand counts an ace as 11, so one card cannot bust it."))
    new_moves = set(position.moves) - set(before.position.moves if before else ())
    notes += (say(text) for move, text in words.MOVE_MEANINGS.items() if move in new_moves)
    return f"-# {words.sentences(*notes)}" if notes else ""
