"""Casino: up to four seats against the dealer, for chips."""

from collections.abc import Iterator, Sequence

from blackjack.engine.cards import ACE, TWENTY_ONE, Card, flexible_total
from blackjack.engine.chips import TENTHS
from blackjack.engine.round import (
    HIT_OR_STAY,
    INSURANCE_MOVES,
    Move,
    Result,
    Round,
    check_seat_count,
    showdown,
)
from blackjack.engine.rules import BLACKJACK_PAYOUTS, Rules, dealer_draws
from blackjack.engine.view import INSURANCE_PAYS, HandView, Outcome, SeatView, View


class Hand:
    __slots__ = ("cards", "hard", "has_ace", "outcome", "stake", "total")

    def __init__(self, first: Card, stake: int = 0) -> None:
        self.cards = [first]
        self.hard = first.points
        self.has_ace = first.points == ACE
        self.total = flexible_total(self.hard, self.has_ace)
        self.stake = stake
        self.outcome: Outcome | None = None


def hand_moves(rules: Rules, cards: Sequence[Card], hands_at_seat: int) -> tuple[Move, ...]:
    """The legal moves of a hand that is in play. With Stay alone, it needs no decision."""
    if len(cards) > 2:
        return HIT_OR_STAY
    first, second = cards[0].points, cards[1].points
    total, is_split = flexible_total(first + second, ACE in (first, second)), hands_at_seat > 1
    moves: tuple[Move, ...] = HIT_OR_STAY
    if is_split and first == ACE:
        moves = (Move.STAY,)
    elif rules.may_double(total, is_soft=total != first + second) and (
        rules.double_after_split or not is_split
    ):
        moves += (Move.DOUBLE,)
    if first == second and hands_at_seat < rules.most_hands(of_aces=first == ACE):
        moves += (Move.SPLIT,)
    if rules.surrender and not is_split:
        moves += (Move.SURRENDER,)
    return moves


class Casino(Round):
    """One round. `stakes` are in tenths, and each is a whole number of chips."""

    has_early_moves = True

    def __init__(self, cards: Iterator[Card], rules: Rules, stakes: Sequence[int]) -> None:
        check_seat_count(len(stakes))
        self._cards = cards
        self.rules = rules
        self.drawn = []
        self.seats: list[list[Hand]] = []
        for stake in stakes:
            if stake <= 0 or stake % TENTHS:
                raise ValueError(f"a stake must be whole chips, not {stake} tenths")
            self.seats.append([Hand(self._draw(), stake)])
        self.dealer = Hand(self._draw())
        for (hand,) in self.seats:
            self._deal_to(hand)
        if rules.hole_card:
            self._deal_to(self.dealer)
        self._newest: Hand | None = None
        self._insurance = [0] * len(stakes)
        self._seat = self._hand = 0
        self.insuring = self.dealer.cards[0].points == ACE
        self._waiting: tuple[int, ...] = tuple(range(len(stakes))) if self.insuring else ()
        if not self.insuring:
            self._begin_play()

    @property
    def waiting(self) -> tuple[int, ...]:
        return self._waiting

    @property
    def hand_in_play(self) -> Hand:
        return self.seats[self._seat][self._hand]

    def legal_moves(self, seat: int) -> tuple[Move, ...]:
        if seat not in self._waiting:
            return ()
        if self.insuring:
            return INSURANCE_MOVES
        hands = self.seats[seat]
        return hand_moves(self.rules, hands[self._hand].cards, len(hands))

    def early_moves(self, seat: int) -> tuple[Move, ...]:
        hand = self.seats[seat][0]
        if self.insuring or not self._waiting or seat <= self._seat or hand.total == TWENTY_ONE:
            return ()
        return hand_moves(self.rules, hand.cards, 1)

    def idle_move(self, seat: int) -> Move:
        return Move.DECLINE if self.insuring else Move.STAY

    def cost(self, seat: int, move: Move) -> int:
        if move is Move.INSURE:
            return self.seats[seat][0].stake // 2
        if move not in (Move.DOUBLE, Move.SPLIT):
            return 0
        return self.seats[seat][self._hand if seat == self._seat else 0].stake

    def results(self) -> list[Result]:
        insured = self.dealer.outcome is Outcome.BLACKJACK
        results = []
        for seat, hands in enumerate(self.seats):
            staked = self._insurance[seat]
            returned = staked * (INSURANCE_PAYS + 1) if insured else 0
            for hand in hands:
                staked += hand.stake
                returned += self._returned(hand)
            results.append(Result((returned > staked) - (returned < staked), staked, returned))
        return results

    def view(self) -> View:
        seats = tuple(
            SeatView(tuple(self._hand_view(hand, seat) for hand in hands), self._insurance[seat])
            for seat, hands in enumerate(self.seats)
        )
        if self._waiting:
            upcard, *hidden = self.dealer.cards
            dealer = self._hand_view(Hand(upcard))._replace(face_down=len(hidden))
        else:
            dealer = self._hand_view(self.dealer)
        return View(seats, dealer, self._waiting, self.insuring)

    def _hand_view(self, hand: Hand, seat: int | None = None) -> HandView:
        is_unsplit = seat is None or len(self.seats[seat]) == 1
        return HandView(
            tuple(hand.cards),
            hand.total,
            soft=hand.total != hand.hard,
            stake=hand.stake,
            active=seat in self._waiting and (self.insuring or hand is self.hand_in_play),
            has_newest_card=hand is self._newest,
            outcome=hand.outcome,
            is_blackjack=is_unsplit and len(hand.cards) == 2 and hand.total == TWENTY_ONE,
        )

    def _apply(self, seat: int, move: Move) -> None:
        if self.insuring:
            self._answer_insurance(seat, move)
            return
        hands = self.seats[seat]
        hand = hands[self._hand]
        if move is Move.HIT:
            self._deal_to(hand)
        elif move is Move.SPLIT:
            hands[self._hand : self._hand + 1] = [Hand(card, hand.stake) for card in hand.cards]
        else:
            if move is Move.DOUBLE:
                hand.stake *= 2
                self._deal_to(hand)
            elif move is Move.SURRENDER:
                hand.outcome = Outcome.SURRENDER
            self._hand += 1
        self._advance()

    def _answer_insurance(self, seat: int, move: Move) -> None:
        self._insurance[seat] = self.cost(seat, move)
        self._waiting = tuple(other for other in self._waiting if other != seat)
        if not self._waiting:
            self.insuring = False
            self._begin_play()

    def _begin_play(self) -> None:
        if self.rules.hole_card:
            self._settle_blackjacks()
        if not self.dealer.outcome:
            self._advance()

    def _settle_blackjacks(self) -> None:
        """Hold the dealer's first two cards against every hand that has no outcome yet."""
        if self.dealer.total == TWENTY_ONE:
            self.dealer.outcome = Outcome.BLACKJACK
        for hands in self.seats:
            is_blackjack = (
                len(hands) == 1 and len(hands[0].cards) == 2 and hands[0].total == TWENTY_ONE
            )
            for hand in hands:
                if self.dealer.outcome and not hand.outcome:
                    hand.outcome = Outcome.PUSH if is_blackjack else Outcome.LOSE
                elif is_blackjack:
                    hand.outcome = Outcome.BLACKJACK

    def _advance(self) -> None:
        """Go on to the next hand that needs a decision, or else to the dealer."""
        while self._seat < len(self.seats):
            hands = self.seats[self._seat]
            while self._hand < len(hands):
                hand = hands[self._hand]
                if len(hand.cards) == 1:
                    self._deal_to(hand)
                if (
                    hand.total < TWENTY_ONE
                    and len(hand_moves(self.rules, hand.cards, len(hands))) > 1
                ):
                    self._waiting = (self._seat,)
                    return
                self._hand += 1
            self._seat += 1
            self._hand = 0
        self._waiting = ()
        self._play_dealer()

    def _play_dealer(self) -> None:
        dealer = self.dealer
        if not self.rules.hole_card:
            self._deal_to(dealer)
            self._settle_blackjacks()
        for hands in self.seats:
            for hand in hands:
                if hand.outcome:
                    continue  # so the dealer draws only for a hand that waits for the result
                while dealer_draws(
                    dealer.total, dealer.total != dealer.hard, self.rules.hit_soft_17
                ):
                    self._deal_to(dealer)
                hand.outcome = showdown(hand.total, dealer.total)

    def _returned(self, hand: Hand) -> int:
        if hand.outcome is Outcome.WIN:
            return hand.stake * 2
        if hand.outcome is Outcome.PUSH:
            return hand.stake
        if hand.outcome is Outcome.BLACKJACK:
            won, per = BLACKJACK_PAYOUTS[self.rules.blackjack_pays]
            return hand.stake + hand.stake * won // per
        return hand.stake // 2 if hand.outcome is Outcome.SURRENDER else 0

    def _draw(self) -> Card:
        card = next(self._cards)
        self.drawn.append(card)
        return card

    def _deal_to(self, hand: Hand) -> None:
        card = self._draw()
        hand.cards.append(card)
        hand.hard += card.points
        hand.has_ace |= card.points == ACE
        hand.total = flexible_total(hand.hard, hand.has_ace)
        if hand.total > TWENTY_ONE:
            hand.outcome = Outcome.BUST
        self._newest = hand
