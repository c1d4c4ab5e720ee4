"""Hints and reviews, in words that a beginner follows."""

from blackjack.engine.chips import TENTHS
from blackjack.engine.record import Step
from blackjack.engine.round import Move
from blackjack.engine.view import Outcome
from blackjack.house.stats.grading import Decision, Grade, Replay
from blackjack.house.tables.hint import HintRequest
from blackjack.odds.chart import label
from blackjack.odds.position import Advice, table_bust_chance

from .. import words
from ..language import Language, message
from ..names import Names
from .reasons import reason_text, win_chance

_BEST_MOVES = {
    Move.HIT: message("With {hand}, the best move is **Hit**: take another card."),
    Move.STAY: message("With {hand}, the best move is **Stay**: take no more cards."),
    Move.DOUBLE: message(
        "With {hand}, the best move is **Double**: double your bet for exactly one more card."
    ),
    Move.SPLIT: message(
        "With {hand}, the best move is **Split**: play the pair as two hands, with a second bet."
    ),
    Move.SURRENDER: message(
        "With {hand}, the best move is **Surrender**: give the hand up for half your bet back."
    ),
    Move.INSURE: message(
        "With {hand}, the best move is **Insurance**: bet half as much again that the dealer has "
        "blackjack."
    ),
    Move.DECLINE: message(
        "With {hand}, the best move is **No insurance**: play on without the side bet."
    ),
}
# By how the member stands against a rival, and whether that rival has stayed.
_RIVALS = {
    (1, True): message("You are ahead of {name}, who has stayed on {total}."),
    (1, False): message("You are ahead of {name}, who can still draw, on {total}."),
    (0, True): message("You are level with {name}, who has stayed on {total}."),
    (0, False): message("You are level with {name}, who can still draw, on {total}."),
    (-1, True): message("You are behind {name}, who has stayed on {total}."),
    (-1, False): message("You are behind {name}, who can still draw, on {total}."),
}


def hint_text(question: HintRequest, advice: Advice, language: Language) -> str:
    say, hand = language.say, question.view.active_hand(question.place)
    lines = [
        say(_BEST_MOVES[advice.best], hand=words.hand(hand, language)),
        reason_text(question.position, advice, language),
        say(_what_the_values_are(question)),
    ]
    for move, value in sorted(advice.values.items(), key=lambda item: -item[1]):
        shown = (
            average_chips(value * question.stake, language)
            if question.stake
            else win_chance(value, language)
        )
        lines.append(f"› {say(words.MOVE_LABELS[move])}: **{shown}**")
    if too_dear := words.too_dear(question.too_dear, language):
        lines.append(too_dear)
    if not question.view.insuring and advice.best is not Move.STAY and advice.bust_chance:
        chance = language.percent(advice.bust_chance)
        lines.append(say("Your chance of busting on the next card is **{chance}**.", chance=chance))
    lines.append("-# " + say(_how_it_was_worked_out(question, advice)))
    return "\n".join(lines)


def ungraded_hint_text(question: HintRequest, language: Language) -> str:
    """A hint that names no best move, for a game against other members."""
    say, view, place = language.say, question.view, question.place
    mine, names = view.active_hand(place), Names(question.lineup, language)
    lines = [
        say(
            "With {hand}, your chance of busting on the next card is **{chance}**.",
            hand=words.hand(mine, language),
            chance=language.percent(table_bust_chance(view, place)),
        )
    ]
    for other, (rival, seat) in enumerate(zip(question.lineup, view.seats, strict=True)):
        if other != place:
            hand, name = seat.hands[0], names.bold(rival)
            text = _RIVALS[(mine.total > hand.total) - (mine.total < hand.total), hand.stayed]
            if hand.outcome is Outcome.BUST:
                text = message("{name} has bust.")
            lines.append("› " + say(text, name=name, total=hand.total))
    lines.append(
        "-# " + say("The best move depends on what the others do, so the coach names none.")
    )
    return "\n".join(lines)


def review_text(grade: Grade, language: Language) -> str:
    say, replay, mistakes = language.say, grade.replay, grade.totals.mistakes
    head = "### " + say("Review of round {number}", number=language.number(replay.play.round_id))
    if not grade.advice:
        return head + "\n" + say("The cards left you nothing to decide.")
    pairs = list(zip(replay.decisions, grade.advice, strict=True))
    count = sum(advice.mistake(decision.step.move) > 0 for decision, advice in pairs)
    lead = say("You played this round well.")
    if count:
        lead = language.counting(
            "{count} move could have been better.", "{count} moves could have been better.", count
        )
    if count > 1 and replay.is_in_chips:
        cost = average_chips(mistakes, language, signed=False)
        lead = words.sentences(lead, say("Together they cost {cost} on average.", cost=cost))
    foot = "-# " + say("A good move can lose and a bad one can win: this judges the move alone.")
    for brief in (False, True):
        lines = [_reviewed(replay, *pair, language, brief=brief) for pair in pairs]
        text = "\n".join((head, lead, *lines, foot))
        if len(text) <= words.MAX_CONTENT:
            break
    return text[: words.MAX_CONTENT]


def average_chips(tenths: float, language: Language, *, signed: bool = True) -> str:
    """An average gain or loss, which always has decimals and so is always plural."""
    return language.say(
        "{decimal} chips", decimal=language.number(tenths / TENTHS, 2, signed=signed)
    )


def _what_the_values_are(question: HintRequest) -> str:
    if question.view.insuring:
        return message("What the side bet alone wins or loses on average:")
    if question.stake:
        return message("What each move wins or loses on average, if you play well afterwards:")
    return message("Your chance to win, counting a tie as half, if you play well afterwards:")


def _how_it_was_worked_out(question: HintRequest, advice: Advice) -> str:
    if not advice.exact:
        return message("The shoe is running out, so these figures are estimates.")
    if question.position.hands_at_seat > 1:
        return message("For this one of your split hands, from the cards on the table.")
    return message("Worked out from the cards on the table. The coach sees no hidden card.")


def _reviewed(
    replay: Replay, decision: Decision, advice: Advice, language: Language, *, brief: bool
) -> str:
    say, step = language.say, decision.step
    hand, loss = decision.view.active_hand(step.seat), advice.mistake(step.move)
    move, best = say(words.MOVE_LABELS[step.move]), say(words.MOVE_LABELS[advice.best])
    if brief:
        played = f"{words.total(hand, language)}: {move}"
        return f"{played} ✗ {best}" if loss else f"{played} ✓"
    situation = words.hand(hand, language)
    if upcard := decision.position.upcard:
        situation = say("{hand} against {dealer}", hand=situation, dealer=label(upcard))
    return say(
        _verdict(replay, step.move, advice),
        situation=situation,
        move=_as_played(step, move, language),
        best=best,
        cost=average_chips(loss * replay.unit, language, signed=False),
        chance=win_chance(advice.values[step.move], language),
        best_chance=win_chance(advice.values[advice.best], language),
    )


def _as_played(step: Step, move: str, language: Language) -> str:
    if step.idle:
        return language.say("**{move}** (played for you)", move=move)
    return language.say("**{move}** (after a hint)", move=move) if step.hinted else f"**{move}**"


def _verdict(replay: Replay, move: Move, advice: Advice) -> str:
    if not advice.loss(move):
        return message("✓ {situation}: {move} was best.")
    if move is advice.by_the_chart:
        return message("✓ {situation}: {move}, as the chart says.")
    if not advice.mistake(move):
        return message("✓ {situation}: {move} was all but as good as {best}.")
    if replay.is_in_chips:
        return message("✗ {situation}: {move}. **{best}** is better by {cost} on average.")
    return message("✗ {situation}: {move} wins {chance} of the time, and **{best}** {best_chance}.")
