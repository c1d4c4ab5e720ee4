"""A table's lines for its hands and seats. Each fits a phone's width, or wraps between phrases."""

from collections.abc import Iterator

from blackjack.engine.view import HandView, Outcome
from blackjack.house.tables.phases import Phase
from blackjack.house.tables.players import Player, Seat
from blackjack.house.tables.roster import Row
from blackjack.house.tables.snapshot import RoundSnapshot, TableSnapshot

from .. import words
from ..language import Language
from ..names import MAX_NAME_LENGTH, Names
from .names import SHORT_NAME

_WORTH_SAYING = (Outcome.BUST, Outcome.SURRENDER)  # the other outcomes show in the result


class RosterText:
    def __init__(self, table: TableSnapshot, names: Names, language: Language) -> None:
        self.table = table
        self.names = names
        self.language = language
        self.say = language.say

    def lines(self) -> Iterator[str]:
        played = self.table.round
        if played:
            yield self._dealer(played)
        for row in self.table.roster:
            if played and row.place is not None and not self._has_moved_on(row):
                yield from self._with_hands(row, played, row.place)
            elif row.seat:
                yield _line(self._name(row), *self._without_a_hand(row, row.seat))

    def _has_moved_on(self, row: Row) -> bool:
        """Whether they have seen their result and bet again. One who left may bet before it."""
        has_left_it = isinstance(row.who, Player) and row.who.automatic
        return bool(row.seat and row.seat.ready and self.table.phase.can_deal and not has_left_it)

    def _name(self, row: Row) -> str:
        return self.names.bold(row.who, MAX_NAME_LENGTH if self.table.is_lone else SHORT_NAME)

    def _dealer(self, played: RoundSnapshot) -> str:
        dealer = played.view.dealer
        if dealer is None or not dealer.cards:
            return ""
        if played.rules and played.view.waiting:
            return words.dealer_in_play(dealer, self.language)
        return self.say("Dealer {hand}", hand=_line(*self._hand(dealer)))

    def _with_hands(self, row: Row, played: RoundSnapshot, place: int) -> Iterator[str]:
        table, player = self.table, played.lineup[place]
        first, *others = played.view.seats[place].hands
        pointer = "▶ " if first.active and (others or not table.is_lone) else ""
        # A shared table's line has room for the bet only until there is more to say.
        says_bet = table.is_lone or bool(others) or not (played.results or player.early_move)
        cards, *notes = self._hand(first, is_split=bool(others), with_bet=says_bet)
        if player.early_move:
            cards += " " + words.unbroken(f"→ {self.say(words.MOVE_LABELS[player.early_move])}")
        notes.append(words.insurance(played.view, place, self.language))
        if played.results and not table.is_lone:
            notes.append(self._payout(played, place))
        if row.seat is None and table.phase is not Phase.CLOSED:
            notes.append("" if played.simulated and not player.is_member else self.say("has left"))
        elif place in played.played_for and player.is_member and not played.simulated:
            notes.append(self.say("played automatically"))
        if row.seat:
            notes.append(self._plan(row, row.seat))
        yield _line(f"{pointer}{self._name(row)} {cards}", *notes)
        for hand in others:
            cards, *notes = self._hand(hand, is_split=True, with_bet=True)
            yield _line(f"{'▶' if hand.active else '↳'} {cards}", *notes)

    def _hand(self, hand: HandView, *, is_split: bool = False, with_bet: bool = False) -> list[str]:
        parts = [
            f"{words.cards(hand.cards)} **{words.unbroken(words.total(hand, self.language))}**"
        ]
        if hand.outcome and (is_split or hand.outcome in _WORTH_SAYING):
            parts.append(self.say(words.OUTCOME_WORDS[hand.outcome]))
        elif hand.stayed:
            parts.append(self.say("stays"))
        if with_bet and hand.stake:
            parts.append(self.say("bet {amount}", amount=self.language.chips(hand.stake)))
        return parts

    def _payout(self, played: RoundSnapshot, place: int) -> str:
        result = played.results[place]
        net = words.short_chips(result.returned - result.staked, self.language, signed=True)
        return "" if not result.staked else f"**{net}**" if result.sign else self.say("even")

    def _without_a_hand(self, row: Row, seat: Seat) -> Iterator[str]:
        table = self.table
        if table.round is None and seat.member_id == table.host_id and not table.is_private:
            yield self.say("host")
        if table.phase is Phase.PLAYING and not table.mode.takes_bets:
            yield self.say("plays from the next round")
        yield self._plan(row, seat)

    def _plan(self, row: Row, seat: Seat) -> str:
        """What is to become of a seat in the next round."""
        table, chips = self.table, self.language.chips
        if table.phase.is_ending:
            return ""
        if seat.removed:
            return self.say("leaves after this round")
        if seat.ready:
            return self.say("ready with {amount}", amount=chips(seat.bet))
        if seat.member_id in table.broke:
            return "" if table.is_lone else self.say("out of chips")
        if seat.sitting_out:
            return self.say("sitting out") if table.mode.frees_idle_seats else ""
        is_plain = table.round is None and seat.bet == table.options.min_bet
        if is_plain or not table.new_bet_of(row):
            return ""
        return self.say("next bet {amount}", amount=chips(seat.bet))


def _line(start: str, *notes: str) -> str:
    return words.dotted(start, *map(words.unbroken, notes))
