"""Hints and reviews, in words that a beginner follows."""

from blackjack.engine.cards import TEN
from blackjack.engine.chips import TENTHS
from blackjack.engine.round import Move
from blackjack.engine.view import HandView, Outcome
from blackjack.house.games.prompts import Question
from blackjack.house.stats.grading import Decision, Grade, Replay
from blackjack.odds.chart import label
from blackjack.odds.position import Advice, table_bust_chance
from cogs.views import words
from cogs.views.language import Language, message
from cogs.views.names import escaped, name_of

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


def hint_text(question: Question, advice: Advice, language: Language) -> str:
    say, hand = language.say, question.view.active_hand(question.place)
    lines = [
        say(_BEST_MOVES[advice.best], hand=_hand(hand, language)),
        say(_what_the_values_are(question)),
    ]
    for move, value in sorted(advice.values.items(), key=lambda item: -item[1]):
        gain = amount(value * (question.stake or 1), language, in_chips=question.stake > 0)
        lines.append(f"› {say(words.MOVE_LABELS[move])}: **{gain}**")
    if question.view.insuring:
        unseen = question.position.unseen
        text = message(
            "The dealer has blackjack {chance} of the time here. "
            "Insurance needs more than 33.3% to pay its way."
        )
        chance = unseen[TEN - 1] / sum(unseen)
    else:
        text = message("Your chance of busting on the next card is **{chance}**.")
        chance = advice.bust_chance
    lines.append(say(text, chance=language.percent(chance)))
    lines.append("-# " + say(_how_it_was_worked_out(question, advice)))
    return "\n".join(lines)


def ungraded_hint_text(question: Question, language: Language) -> str:
    """A hint that names no best move, for a game against other members."""
    say, view, place = language.say, question.view, question.place
    mine = view.active_hand(place)
    lines = [
        say(
            "With {hand}, your chance of busting on the next card is **{chance}**.",
            hand=_hand(mine, language),
            chance=language.percent(table_bust_chance(view, place)),
        )
    ]
    for other, (rival, seat) in enumerate(zip(question.lineup, view.seats, strict=True)):
        if other != place:
            hand, name = seat.hands[0], f"**{escaped(name_of(rival, language))}**"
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
    summary = say("Every move was the best one.")
    if mistakes:
        cost = amount(mistakes, language, in_chips=replay.is_in_chips, signed=False)
        summary = say("On average, the mistakes cost {cost}.", cost=cost)
    foot = "-# " + say("A good move can lose and a bad one can win: this judges the move alone.")
    for brief in (False, True):
        lines = [
            _reviewed(replay, decision, advice, language, brief=brief)
            for decision, advice in zip(replay.decisions, grade.advice, strict=True)
        ]
        text = "\n".join((head, *lines, summary, foot))
        if len(text) <= words.MAX_CONTENT:
            break
    return text[: words.MAX_CONTENT]


def figure(value: float, language: Language, *, in_chips: bool, signed: bool = True) -> str:
    """An average gain or loss without its unit. `value` is in tenths of a chip, or in games."""
    if in_chips:
        return language.number(value / TENTHS, 2, signed=signed)
    return language.number(value, 3, signed=signed)


def amount(value: float, language: Language, *, in_chips: bool, signed: bool = True) -> str:
    """`figure`, with its unit."""
    text = message("{decimal} chips") if in_chips else message("{decimal} wins")
    return language.say(text, decimal=figure(value, language, in_chips=in_chips, signed=signed))


def _hand(hand: HandView, language: Language) -> str:
    return f"{words.cards(hand.cards)} ({words.total(hand, language)})"


def _what_the_values_are(question: Question) -> str:
    if question.view.insuring:
        return message("What the side bet alone wins or loses on average:")
    if question.stake:
        return message("What each move wins or loses on average, if you play well afterwards:")
    return message(
        "What each move wins or loses on average (a win is +1 and a loss is -1), "
        "if you play well afterwards:"
    )


def _how_it_was_worked_out(question: Question, advice: Advice) -> str:
    if not advice.exact:
        return message("The shoe is running out, so these figures are estimates.")
    if question.position.hands_at_seat > 1:
        return message("For this one of your split hands, from the cards on the table.")
    return message("Worked out from the cards on the table. The coach sees no hidden card.")


def _reviewed(
    replay: Replay, decision: Decision, advice: Advice, language: Language, *, brief: bool
) -> str:
    say, step = language.say, decision.step
    hand, loss = decision.view.active_hand(step.seat), advice.loss(step.move)
    move, best = say(words.MOVE_LABELS[step.move]), say(words.MOVE_LABELS[advice.best])
    cost = amount(loss * replay.unit, language, in_chips=replay.is_in_chips, signed=False)
    if brief:
        played = f"{words.total(hand, language)}: {move}"
        return f"{played} ✗ {best}, {cost}" if loss else f"{played} ✓"
    situation = _hand(hand, language)
    if upcard := decision.position.upcard:
        situation = say("{hand} against {dealer}", hand=situation, dealer=label(upcard))
    move = say("**{move}** (played for you)", move=move) if step.idle else f"**{move}**"
    text = message("✓ {situation}: {move} was best.")
    if loss:
        text = message("✗ {situation}: {move}. Best was **{best}**; that cost {cost}.")
    return say(text, situation=situation, move=move, best=best, cost=cost)
