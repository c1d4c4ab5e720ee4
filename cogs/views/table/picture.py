"""A table as a scene to draw, and as alt text for those who cannot see it."""

from collections.abc import Callable

from blackjack.engine.cards import Card
from blackjack.engine.round import MAX_SEATS, Mode
from blackjack.engine.rules import Rules
from blackjack.engine.view import HandView, Outcome
from blackjack.house.tables.players import Player, Seat
from blackjack.house.tables.snapshot import RoundSnapshot, TableSnapshot
from blackjack.picture.scene import LabelledHand, Place, Scene

from .. import words
from ..language import Language, message
from ..names import Names, plain
from ..payload import Picture, in_drawable_words
from .names import SHORT_NAME, names_at

_MOTTOES = {
    Mode.SOLO: message("ACES KEEP THEIR VALUE · 21 WINS AT ONCE"),
    Mode.TABLE: message("THE HIGHEST HAND UP TO 21 WINS"),
    Mode.CASINO: message("BLACKJACK PAYS {won} TO {staked} · INSURANCE PAYS 2 TO 1"),
}
_BADGES = {
    Outcome.BLACKJACK: message("BLACKJACK"),
    Outcome.SURRENDER: message("SURRENDER"),
    Outcome.WIN: message("{total} WIN"),
    Outcome.PUSH: message("{total} PUSH"),
    Outcome.TIE: message("{total} TIE"),
    Outcome.LOSE: message("{total} LOSE"),
    Outcome.BUST: message("{total} BUST"),
}
_RANK_NAMES = {
    "A": message("ace"),
    "J": message("jack"),
    "Q": message("queen"),
    "K": message("king"),
}
_CARD_NAMES = {
    "H": message("{rank} of hearts"),
    "D": message("{rank} of diamonds"),
    "C": message("{rank} of clubs"),
    "S": message("{rank} of spades"),
}


def table_picture(scene_in: Callable[[Language], Scene], language: Language) -> Picture:
    scene = scene_in(language)
    return Picture(in_drawable_words(scene, scene_in), alt_text(scene, language))


def scene_of(table: TableSnapshot, language: Language, own_motto: str = "") -> Scene:
    motto = (
        language.say(own_motto) if own_motto else motto_of(table.mode.engine, table.rules, language)
    )
    names = names_at(table, language)
    if played := table.round:
        if played.simulated:
            motto = language.say("SIMULATED · THIS ROUND DOES NOT COUNT")
        elif not played.counts:
            motto = language.say("PRACTICE · THIS ROUND DOES NOT COUNT")
        places = [
            _waiting(table, row.who, names, language)
            if row.place is None
            else _playing(table, played, row.place, names, language)
            for row in table.roster
            if row.place is not None or not table.phase.in_play
        ]
        dealer = played.view.dealer
    else:
        places = [_waiting(table, seat, names, language) for seat in table.seats]
        if table.mode.is_shared or not places:
            places += [Place(language.say("Open seat"), is_open=True)] * (MAX_SEATS - len(places))
        dealer = None if table.mode.engine is Mode.TABLE else HandView((), 0)
    numbered = (
        place._replace(undrawable_name=language.say("Seat {number}", number=number))
        for number, place in enumerate(places, 1)
    )
    return Scene(motto, tuple(numbered), dealers(dealer, language) if dealer else None)


def motto_of(mode: Mode, rules: Rules, language: Language) -> str:
    won, staked = rules.blackjack_pays.split(":")
    return language.say(_MOTTOES[mode], won=won, staked=staked)


def labelled(hand: HandView, language: Language) -> LabelledHand:
    stake = words.short_chips(hand.stake, language) if hand.stake else ""
    return LabelledHand(hand, _badge(hand, language), stake)


def alt_text(scene: Scene, language: Language) -> str:
    """Describe the scene, with its cards spelled out if there is room."""
    text = _describe(scene, language, with_cards=True)
    if len(text) > words.MAX_ALT_TEXT:
        text = _describe(scene, language, with_cards=False)
    return text[: words.MAX_ALT_TEXT]


def dealers(hand: HandView, language: Language) -> LabelledHand:
    return LabelledHand(hand, words.sentences(language.say("DEALER"), _badge(hand, language)))


def _badge(hand: HandView, language: Language) -> str:
    if not hand.cards:
        return ""
    if hand.outcome:
        return language.say(_BADGES[hand.outcome], total=hand.total)
    if hand.is_blackjack:
        return language.say("BLACKJACK")
    if hand.stayed:
        return language.say("{total} STAYS", total=hand.total)
    if hand.soft and len(hand.cards) > 1:
        return language.say("SOFT {total}", total=hand.total)
    return str(hand.total)


def _waiting(table: TableSnapshot, who: Seat | Player, names: Names, language: Language) -> Place:
    place = Place(names.raw(who, SHORT_NAME))
    if isinstance(who, Seat) and who.ready:
        return place._replace(caption=language.say("ready"))
    return place._replace(caption=language.say("host")) if who.member_id == table.host_id else place


def _playing(
    table: TableSnapshot, played: RoundSnapshot, number: int, names: Names, language: Language
) -> Place:
    player, seen, say = played.lineup[number], played.view.seats[number], language.say
    is_practice = len(played.lineup) == 1 and not played.counts
    first, *others = (
        labelled(
            h._replace(outcome=None) if is_practice and h.outcome is Outcome.WIN else h, language
        )
        for h in seen.hands
    )
    first = first._replace(note=words.insurance(played.view, number, language))
    place = Place(names.raw(player, SHORT_NAME), (first, *others))
    if number in played.view.waiting:
        caption = say("insurance?") if played.view.insuring else say("to play")
        return place._replace(caption=caption, on_turn=True)
    if not played.results or not played.counts:
        return place
    result = played.results[number]
    if result.staked:
        net = words.short_chips(result.returned - result.staked, language, signed=True)
        return place._replace(caption=net if result.sign else say("even"), sign=result.sign)
    wins = sum(seat.wins for seat in table.seats if seat.member_id == player.member_id)
    caption = words.wins(wins, language) if wins else ""
    return place._replace(caption=caption, sign=max(result.sign, 0))


def _describe(scene: Scene, language: Language, *, with_cards: bool) -> str:
    say = language.say

    def spoken(shown: LabelledHand) -> str:
        hand = shown.hand
        parts = [_card_name(card, language) for card in hand.cards] if with_cards else []
        if hand.face_down:
            parts.append(say("one face down"))
        parts.append(say("total {total}", total=hand.total))
        if hand.outcome:
            parts.append(say(words.OUTCOME_WORDS[hand.outcome]))
        return ", ".join(filter(None, [*parts, shown.note]))

    sentences = [say("A blackjack table")]
    if scene.dealer and scene.dealer.hand.cards:
        sentences.append(say("Dealer: {hand}", hand=spoken(scene.dealer)))
    for place in scene.places:
        who = say("An open seat") if place.is_open else plain(place.name)
        if place.caption:
            who += f" ({place.caption})"
        sentences.append(f"{who}: {'; '.join(map(spoken, place.hands))}" if place.hands else who)
    return ". ".join(sentences) + "."


def _card_name(card: Card, language: Language) -> str:
    rank = language.say(_RANK_NAMES[card.rank]) if card.rank in _RANK_NAMES else card.rank
    return language.say(_CARD_NAMES[card.suit], rank=rank)
