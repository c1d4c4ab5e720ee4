"""Table: up to four players against each other, one card a turn."""

from collections.abc import Iterable
from typing import NamedTuple

from blackjack.engine.cards import TWENTY_ONE, Card, best_total, hard_total
from blackjack.engine.deck import Deck
from blackjack.engine.round import Move, Result, Round, check_seat_count
from blackjack.engine.view import HandView, Outcome, SeatView, Turn, View

FIXED_STRATEGY_STAYS_AT = 17

_CHOICES = {"Hit": Move.HIT, "Stay": Move.STAY}


def fixed_strategy(total: int) -> Move:
    return Move.HIT if total < FIXED_STRATEGY_STAYS_AT else Move.STAY


class Player:
    """A seat at the table. Override `choose_play` to bring another strategy."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.hand: list[Card] = []
        self.status = True

    def __str__(self) -> str:
        cards = ", ".join(map(str, self.hand))
        return f"Player: {self.name}\n\tHand: {cards}\n\tValue: {self.value()}"

    def value(self) -> int:
        """The best total, with aces as 1 or 11."""
        return best_total(self.hand)

    def choose_play(self) -> str:
        """``"Hit"`` below 17; otherwise ``"Stay"``, which takes the player out."""
        if fixed_strategy(self.value()) is Move.HIT:
            return "Hit"
        self.status = False
        return "Stay"


class Blackjack(Round):
    """The table game. Pass `deck` to deal cards that are already in order."""

    def __init__(self, players: Iterable[Player], *, deck: Deck | None = None) -> None:
        self.players = list(players)
        check_seat_count(len(self.players))
        for player in self.players:
            if not isinstance(player, Player):
                raise TypeError(f"{player!r} is not a Player: pass Player({player!r})")
        if len(set(map(id, self.players))) < len(self.players):
            raise ValueError("the same Player cannot take two seats")
        if deck is None:
            deck = Deck()
            deck.shuffle_deck()
        self.deck = deck
        self.drawn = []
        self._turns: list[Turn] = []
        self._next_seat = 0
        self._newest_seat: int | None = None
        for player in self.players:
            player.hand, player.status = [], True
        for player in self.players * 2:
            self._deal_to(player)

    def __str__(self) -> str:
        return "\n" + "".join(f"{player}\n" for player in self.players)

    def play_game(self) -> None:
        """Play the game out through each player's `choose_play`, printing as it goes."""
        while self.waiting:
            (seat,) = self.waiting
            player = self.players[seat]
            choice = player.choose_play()
            if choice not in _CHOICES:
                raise ValueError(f'{player.name} chose {choice!r}, not "Hit" or "Stay"')
            # Not `play`: a player who stays has already left the rotation.
            self._apply(seat, _CHOICES[choice])
            print(_turn_in_words(self._turns[-1], player.name))
        print(_verdict_in_words(verdict(self.view()), self.players))

    @property
    def waiting(self) -> tuple[int, ...]:
        for step in range(len(self.players)):
            seat = (self._next_seat + step) % len(self.players)
            if self.players[seat].status:
                return (seat,)
        return ()

    def idle_move(self, seat: int) -> Move:
        return fixed_strategy(self.players[seat].value())

    def results(self) -> list[Result]:
        return [Result(outcome.sign) for outcome in self._outcomes() if outcome]

    def view(self) -> View:
        waiting = self.waiting
        hands = (
            HandView(
                tuple(player.hand),
                player.value(),
                soft=player.value() != hard_total(player.hand),
                active=seat in waiting,
                stayed=not player.status and outcome is None,
                has_newest_card=seat == self._newest_seat,
                outcome=outcome,
            )
            for seat, (player, outcome) in enumerate(
                zip(self.players, self._outcomes(), strict=True)
            )
        )
        seats = tuple(SeatView((hand,)) for hand in hands)
        return View(seats, None, waiting, turns=tuple(self._turns))

    def _apply(self, seat: int, move: Move) -> None:
        player = self.players[seat]
        card = None
        if move is Move.HIT:
            card = self._deal_to(player)
            self._newest_seat = seat
        total = player.value()
        if move is Move.STAY or total > TWENTY_ONE:
            player.status = False
        self._turns.append(Turn(seat, card, total))
        self._next_seat = seat + 1

    def _deal_to(self, player: Player) -> Card:
        self.deck.deal_card(player)
        self.drawn.append(player.hand[-1])
        return player.hand[-1]

    def _outcomes(self) -> list[Outcome | None]:
        totals = [player.value() for player in self.players]
        if self.waiting:
            return [Outcome.BUST if total > TWENTY_ONE else None for total in totals]
        best = max((total for total in totals if total <= TWENTY_ONE), default=0)
        top = Outcome.WIN if totals.count(best) == 1 else Outcome.TIE
        return [
            Outcome.BUST if total > TWENTY_ONE else top if total == best else Outcome.LOSE
            for total in totals
        ]


class Verdict(NamedTuple):
    seats: list[int]  # those with the best hand; none if everyone went over 21
    total: int


def verdict(view: View) -> Verdict:
    """Who won a finished game."""
    hands = [seat.hands[0] for seat in view.seats]
    top = [seat for seat, hand in enumerate(hands) if hand.outcome in (Outcome.WIN, Outcome.TIE)]
    return Verdict(top, hands[top[0]].total if top else 0)


def _turn_in_words(turn: Turn, name: str) -> str:
    if turn.total > TWENTY_ONE:
        drew = f"hits, draws {turn.card} and " if turn.card else ""
        return f"{name} {drew}busts with {turn.total}."
    if turn.card:
        return f"{name} hits and draws {turn.card}: {turn.total}."
    return f"{name} stays on {turn.total}."


def _verdict_in_words(result: Verdict, players: list[Player]) -> str:
    if not result.seats:
        return "Everyone went over 21, so there is no winner."
    *others, last = (players[seat].name for seat in result.seats)
    if others:
        return f"A tie between {', '.join(others)} and {last}, with {result.total}."
    return f"{last} wins with {result.total}."
