"""Words and notation that several messages share."""

from collections.abc import Iterable

from blackjack.engine.cards import Card, face
from blackjack.engine.chips import TENTHS
from blackjack.engine.round import Move
from blackjack.engine.rules import DOUBLING_TOTALS, PRESETS, Rules
from blackjack.engine.view import HandView, Outcome, View
from blackjack.house.live.snapshot import Snapshot
from blackjack.house.options import MAX_BALANCE

from .language import Language, message

AS_TEXT = "\N{VARIATION SELECTOR-15}"
MAX_CONTENT = 2_000
MAX_GAME_TEXT = 4_000
MAX_ALT_TEXT = 1_024

_A_MOMENT = 5  # seconds

MOVE_LABELS = {
    Move.HIT: message("Hit"),
    Move.STAY: message("Stay"),
    Move.DOUBLE: message("Double"),
    Move.SPLIT: message("Split"),
    Move.SURRENDER: message("Surrender"),
    Move.INSURE: message("Insurance"),
    Move.DECLINE: message("No insurance"),
}
MOVE_MEANINGS = {
    Move.DOUBLE: message("**Double**: twice the bet, for exactly one more card."),
    Move.SPLIT: message("**Split**: play a pair as two hands, with a second bet."),
    Move.SURRENDER: message("**Surrender**: give up the hand, and get half the bet back."),
}
OUTCOME_WORDS = {
    Outcome.BLACKJACK: message("blackjack"),
    Outcome.WIN: message("wins"),
    Outcome.PUSH: message("push"),
    Outcome.TIE: message("tie"),
    Outcome.LOSE: message("loses"),
    Outcome.BUST: message("bust"),
    Outcome.SURRENDER: message("surrendered"),
}
MODE_TITLES = (message("Solo"), message("Table"), message("Casino"))  # for `mode_title`
_PRESET_TITLES = {
    "standard": message("Standard rules"),
    "las-vegas-strip": message("Las Vegas Strip rules"),
    "atlantic-city": message("Atlantic City rules"),
    "european": message("European rules"),
}
_LARGE_AMOUNTS = {
    10**12: message("{number}T"),
    10**9: message("{number}B"),
    10**6: message("{number}M"),
}


def move(which: Move, language: Language) -> str:
    return language.say(MOVE_LABELS[which])


def cards(shown: Iterable[Card]) -> str:
    """The cards in a code span, with a selector that keeps each suit from turning into an emoji.

    As emoji, spades and clubs all but vanish on Discord's dark themes.
    """
    return f"`{' '.join(face(card) + AS_TEXT for card in shown)}`"


def total(hand: HandView, language: Language) -> str:
    if hand.is_blackjack:
        return language.say("blackjack")
    if hand.soft and hand.outcome is None:
        return language.say("soft {total}", total=hand.total)
    return str(hand.total)


def hand(shown: HandView, language: Language) -> str:
    """A hand within a sentence."""
    return f"{cards(shown.cards)} ({total(shown, language)})"


def dealer_in_play(dealer: HandView, language: Language) -> str:
    """The dealer's line while the players decide."""
    if dealer.face_down:
        return language.say("Dealer {cards} and one face down", cards=cards(dealer.cards))
    return language.say("Dealer {cards}, and a second card later", cards=cards(dealer.cards))


def insurance(view: View, place: int, language: Language) -> str:
    """How a seat's side bet stands, if it has one."""
    staked, gain = view.seats[place].insurance, view.insurance_gain(place)
    if gain is None:
        return (
            language.say("insured for {amount}", amount=short_chips(staked, language))
            if staked
            else ""
        )
    text = message("insurance won {amount}") if gain > 0 else message("insurance lost {amount}")
    return language.say(text, amount=short_chips(abs(gain), language))


def chips(tenths: int, language: Language) -> str:
    return language.about_chips("{chips} chip", "{chips} chips", tenths)


def mode_title(name: str, language: Language) -> str:
    return language.say(name.title())


def preset_title(rules: Rules, language: Language) -> str:
    """The name of the preset that these rules are, if they are one."""
    named = (_PRESET_TITLES[name] for name, preset in PRESETS.items() if preset == rules)
    return next(map(language.say, named), "")


def casino_rules(rules: Rules, language: Language) -> str:
    return dotted(*each_rule(rules, language))


def each_rule(rules: Rules, language: Language) -> list[str]:
    """The rules in words. The rarer ones are named only where they differ from the default."""
    say, totals = language.say, DOUBLING_TOTALS[rules.double_on]
    said = (
        language.counting("{count} deck", "{count} decks", rules.decks),
        say("dealer hits soft 17") if rules.hit_soft_17 else say("dealer stays on soft 17"),
        say("blackjack pays {odds}", odds=rules.blackjack_pays),
        say("double after split") if rules.double_after_split else say("no double after split"),
        say("late surrender") if rules.surrender else say("no surrender"),
        rules.double_on != "any"
        and say("double only on hard {low} to {high}", low=totals[0], high=totals[-1]),
        rules.max_hands == 2 and say("split only once"),
        rules.most_hands(of_aces=True) > 2 and say("aces can be split again"),
        not rules.hole_card
        and say("no hole card: the dealer draws last, and a dealer's blackjack wins doubles too"),
    )
    return [each for each in said if each]


def wins(count: int, language: Language) -> str:
    return language.counting("{count} win", "{count} wins", count)


def trophies(count: int, language: Language) -> str:
    return language.counting("{count} trophy", "{count} trophies", count)


def short_chips(tenths: int, language: Language, *, signed: bool = False) -> str:
    """An amount that fits a seat: from a million up, it is rounded."""
    for size, text in _LARGE_AMOUNTS.items():
        if abs(tenths) >= size * TENTHS:
            return language.say(text, number=language.chips(round(tenths / size), signed=signed))
    return language.chips(tenths, signed=signed)


def whole_chips(tenths: float, language: Language) -> str:
    """A gain or loss, with its sign, to the nearest chip."""
    return short_chips(round(tenths / TENTHS) * TENTHS, language, signed=True)


def capped(lost: int, language: Language) -> str:
    """What the largest balance cut off, if it cut off anything."""
    if not lost:
        return ""
    return language.say(
        "A balance stops at {most} chips, so {lost} did not fit.",
        most=language.chips(MAX_BALANCE),
        lost=language.chips(lost),
    )


def daily_times(next_at: float, streak_lapses_at: float | None, language: Language) -> str:
    next_time = language.say("More chips {when}.", when=when(next_at))
    return sentences(
        next_time, streak_deadline(streak_lapses_at, language) if streak_lapses_at else ""
    )


def streak_deadline(lapses_at: float, language: Language) -> str:
    return language.say(
        "Your streak ends {when}. Come back before then to keep it.", when=when(lapses_at)
    )


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def small(text: str) -> str:
    """A line of small print, or none if there is nothing to say."""
    return f"-# {text}" if text else ""


def unbroken(phrase: str) -> str:
    """A short phrase that a narrow screen is not to wrap."""
    return phrase.replace(" ", "\N{NO-BREAK SPACE}")


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def when(at: float) -> str:
    """A time that Discord shows in each reader's language, as "in 2 minutes"."""
    return f"<t:{at:.0f}:R>"


def moment(at: float) -> str:
    """A day and time in each reader's own zone, and how far off that is."""
    return f"<t:{at:.0f}:F> ({when(at)})"


def when_with_limit(at: float, allowed_seconds: float, language: Language) -> str:
    """The end of a wait, and its length in words, as phones do not keep `when` ticking."""
    if allowed_seconds <= _A_MOMENT:
        return when(at)
    return language.say(
        "{when} (limit: {time})", when=when(at), time=language.duration(allowed_seconds)
    )


def deadline(game: Snapshot, language: Language) -> str:
    return when_with_limit(game.deadline, game.allowed_seconds, language)


def too_dear(moves: Iterable[Move], language: Language) -> str:
    """Why these moves are not on offer, if there are any."""
    labels = [f"**{move(each, language)}**" for each in moves]
    return (
        language.say("Not enough chips for {moves}.", moves=language.listed(labels))
        if labels
        else ""
    )


def link(guild_id: int, channel_id: int, message_id: int) -> str:
    return f"https://discord.com/channels/{guild_id or '@me'}/{channel_id}/{message_id}"
