"""A game as a scene to draw, and as alt text for those who cannot see it."""

from blackjack.engine.cards import Card
from blackjack.engine.round import MAX_SEATS, Mode
from blackjack.engine.view import HandView
from blackjack.house.games.snapshot import RoundSnapshot, Snapshot
from blackjack.picture.hands import short_chips
from blackjack.picture.scene import Place, Scene
from cogs.views import words
from cogs.views.names import plain

_MOTTOES = {
    Mode.SOLO: "ACES KEEP THEIR VALUE · 21 WINS AT ONCE",
    Mode.TABLE: "THE HIGHEST HAND UP TO 21 WINS",
}
_RANK_NAMES = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
_SUIT_NAMES = {"H": "hearts", "D": "diamonds", "C": "clubs", "S": "spades"}


def scene_of(game: Snapshot) -> Scene:
    played = game.round
    rules = played.rules if played and played.rules else game.options.rules
    motto = _MOTTOES.get(game.mode) or (
        f"BLACKJACK PAYS {rules.blackjack_pays.replace(':', ' TO ')} · INSURANCE PAYS 2 TO 1"
    )
    if played:
        places = tuple(_place(game, played, place) for place in range(len(played.lineup)))
        return Scene(motto, places, played.view.dealer)
    seated = [
        Place(
            seat.name, caption="ready" if seat.ready else "host" * (seat.member_id == game.host_id)
        )
        for seat in game.seats
    ]
    dealer = HandView((), 0) if game.mode is Mode.CASINO else None
    return Scene(motto, (*seated, *[Place(None)] * (MAX_SEATS - len(seated))), dealer)


def alt_text(scene: Scene) -> str:
    """Cards are spelled out where there is room, and left to the message's text where not."""
    text = _describe(scene, with_cards=True)
    return (
        text
        if len(text) <= words.MAX_ALT_TEXT
        else _describe(scene, with_cards=False)[: words.MAX_ALT_TEXT]
    )


def _place(game: Snapshot, played: RoundSnapshot, place: int) -> Place:
    entrant, hands = played.lineup[place], played.view.seats[place].hands
    if place in played.view.waiting:
        caption = "insurance?" if played.view.insuring else "to play"
        return Place(entrant.name, hands, caption, on_turn=True)
    if not played.results:
        return Place(entrant.name, hands, "insured" * bool(played.view.seats[place].insurance))
    result = played.results[place]
    if result.staked:
        caption = (
            short_chips(result.returned - result.staked, signed=True) if result.sign else "even"
        )
    else:
        wins = sum(seat.wins for seat in game.seats if seat.member_id == entrant.member_id)
        caption = words.counted(wins, "win") if wins else ""
    return Place(entrant.name, hands, caption, max(result.sign, -bool(result.staked)))


def _describe(scene: Scene, *, with_cards: bool) -> str:
    def hand(shown: HandView) -> str:
        parts = [*map(_spoken, shown.cards)] * with_cards + ["one face down"] * shown.face_down
        parts.append(f"total {shown.total}")
        parts += [words.OUTCOME_WORDS[shown.outcome]] if shown.outcome else []
        return ", ".join(parts)

    sentences = ["A blackjack table"]
    if scene.dealer and scene.dealer.cards:
        sentences.append(f"Dealer: {hand(scene.dealer)}")
    for place in scene.places:
        who = "An open seat" if place.name is None else plain(place.name)
        who += f" ({place.caption})" * bool(place.caption)
        sentences.append(f"{who}: {'; '.join(map(hand, place.hands))}" if place.hands else who)
    return ". ".join(sentences) + "."


def _spoken(card: Card) -> str:
    return f"{_RANK_NAMES.get(card.rank, card.rank)} of {_SUIT_NAMES[card.suit]}"
