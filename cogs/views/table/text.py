"""A table's few lines. With pictures off, they alone tell the whole state.

There are at most four alone, and three more than the seats at a shared table. Each split hand
adds one, and so do the fresh events, which share theirs.
"""

from collections.abc import Iterator, Mapping

from blackjack.engine.round import Mode, Move
from blackjack.engine.view import HandView, Outcome
from blackjack.house.tables.actions import Start
from blackjack.house.tables.phases import Phase
from blackjack.house.tables.players import Seat
from blackjack.house.tables.snapshot import RoundSnapshot, TableSnapshot

from .. import words
from ..language import Language, message
from ..names import escaped
from . import verdicts
from .events import EVENT_TEXTS, event_text
from .names import names_at

_RECENT_TURNS = 4
_WORTH_SAYING = (Outcome.BUST, Outcome.SURRENDER)  # the other outcomes show in the result


class TableText:
    """Words one table. `closing_line` replaces a closed table's last words."""

    event_texts: Mapping[str, str] = EVENT_TEXTS

    def __init__(
        self, table: TableSnapshot, language: Language, closing_line: str | None = None
    ) -> None:
        self.table = table
        self.language = language
        self.say = language.say
        self.names = names_at(table, language)
        self.closing_line = closing_line

    def __str__(self) -> str:
        return "\n".join(filter(None, self._lines()))[: words.MAX_GAME_TEXT]

    def _lines(self) -> Iterator[str]:
        table, played = self.table, self.table.round
        if played is None:
            mode = words.mode_title(table.mode.name, self.language)
            yield "### " + words.dotted(self.say("Blackjack"), mode)
        else:
            if played.results:
                yield "### " + verdicts.headline(table, played, self.names, self.language)
            yield self._dealer(played)
            for place in range(len(played.lineup)):
                yield from self._player(played, place)
        if table.phase is not Phase.CLOSED:
            dealt_in = {player.member_id for player in played.lineup} if played else set()
            yield from (self._seat(seat) for seat in table.seats if seat.member_id not in dealt_in)
        if played and played.view.turns and not played.results:
            yield self._turns(played)
        yield self._status()
        if news := self._news():
            yield f"-# {news}"

    def _dealer(self, played: RoundSnapshot) -> str:
        dealer = played.view.dealer
        if dealer is None or not dealer.cards:
            return ""
        if dealer.face_down:
            return self.say("Dealer {cards} and one face down", cards=words.cards(dealer.cards))
        return self.say("Dealer {hand}", hand=self._hand(dealer))

    def _player(self, played: RoundSnapshot, place: int) -> Iterator[str]:
        player, (first, *others) = played.lineup[place], played.view.seats[place].hands
        is_pointed_at = first.active and (others or not self.table.is_lone)
        name = f"▶ {self.names.bold(player)}" if is_pointed_at else self.names.bold(player)
        notes = [words.insurance(played.view, place, self.language)]
        if place in played.played_for and player.is_member and not played.simulated:
            notes.append(self.say("played automatically"))
        if played.results and not self.table.is_lone:
            notes += self._payout(played, place)
        for seat in self.table.seats:
            if seat.member_id == player.member_id:
                notes += self._seat_notes(seat)
        yield words.dotted(f"{name} {self._hand(first, is_split=bool(others))}", *notes)
        for hand in others:
            yield f"{'▶' if hand.active else '↳'} {self._hand(hand, is_split=True)}"

    def _hand(self, hand: HandView, *, is_split: bool = False) -> str:
        parts = [f"{words.cards(hand.cards)} **{words.total(hand, self.language)}**"]
        if hand.outcome and (is_split or hand.outcome in _WORTH_SAYING):
            parts.append(self.say(words.OUTCOME_WORDS[hand.outcome]))
        elif hand.stayed:
            parts.append(self.say("stays"))
        if hand.stake:
            parts.append(self.say("bet {amount}", amount=self.language.chips(hand.stake)))
        return words.dotted(*parts)

    def _payout(self, played: RoundSnapshot, place: int) -> Iterator[str]:
        result, balance = played.results[place], played.lineup[place].balance
        if result.staked:
            net = self.language.chips(result.returned - result.staked, signed=True)
            yield f"**{net}**" if result.sign else self.say("even")
            yield "" if balance is None else words.chips(balance, self.language)

    def _seat(self, seat: Seat) -> str:
        """The line of a seat that has no hand in the round on the table."""
        table, notes = self.table, list(self._seat_notes(seat))
        if table.round is None and seat.member_id == table.host_id and not table.is_private:
            notes.insert(0, self.say("host"))
        if table.phase.in_play and (seat.ready or not table.mode.takes_bets):
            notes.append(self.say("plays from the next round"))
        elif table.phase.in_play and not seat.sitting_out:
            notes.append(self.say("**Join** bets on the next round"))
        return words.dotted(self.names.bold(seat), *notes)

    def _seat_notes(self, seat: Seat) -> Iterator[str]:
        table = self.table
        if seat.wins and table.mode.keeps_score and not table.phase.in_play:
            yield words.wins(seat.wins, self.language)
        if table.phase is Phase.CLOSED:
            return
        if seat.removed:
            yield self.say("leaves after this round")
        elif seat.ready:
            yield self.say("ready with {amount}", amount=self.language.chips(seat.bet))
        elif seat.sitting_out and table.mode.frees_idle_seats:
            yield self.say("sitting out")

    def _turns(self, played: RoundSnapshot) -> str:
        def name(place: int) -> str:
            return escaped(self.names.raw(played.lineup[place]))

        turns = played.view.turns[-min(_RECENT_TURNS, len(played.lineup)) :]
        told = (verdicts.turn_text(turn, name(turn.seat), self.language) for turn in turns)
        return "› " + words.sentences(*told)

    def _status(self) -> str:
        table, played = self.table, self.table.round
        small_print = self._small_print(played) if played else ""
        if played and table.phase.in_play:
            main = self._prompt(played)
        else:
            main = self._what_next() if table.phase.can_deal else ""
        if main:
            return words.sentences(main, small_print)
        return f"-# {small_print}" if small_print else ""

    def _small_print(self, played: RoundSnapshot) -> str:
        if played.simulated:
            return self.say("This round is simulated, and does not count.")
        if not played.counts:
            return self.say("A table of one is practice, and earns no wins.")
        if self.table.mode.engine is Mode.SOLO:
            how = self.say("Get close to 21 without going over. The dealer draws once you stay.")
            note = verdicts.fixed_ace_note(played.view, self.language)
            return note or ("" if played.results else how)
        lost = sum(player.capped for player in played.lineup)
        return words.capped(lost, self.language)

    def _prompt(self, played: RoundSnapshot) -> str:
        if played.simulated or (self.table.is_lone and not played.view.insuring):
            return ""
        if played.view.insuring and Move.INSURE not in played.moves:
            text = message(
                "{names}, you lack the chips for insurance. Press **No insurance** to play on."
            )
        elif self.table.is_lone:
            text = message(
                "Insurance? It costs half your bet, and wins if the dealer has blackjack."
            )
        elif played.view.insuring:
            text = message(
                "Insurance, {names}? It costs half your bet, and wins if the dealer has "
                "blackjack. Time runs out {when}."
            )
        else:
            text = message("Your turn, {names}. Time runs out {when}.")
        waiting = (self.names.bold(played.lineup[place]) for place in played.view.waiting)
        return self.say(
            text, names=self.language.listed(waiting), when=words.when(self.table.deadline)
        )

    def _what_next(self) -> str:
        table = self.table
        if Start() in table.lobby_actions:
            (host,) = (
                self.names.bold(seat) for seat in table.seats if seat.member_id == table.host_id
            )
            join = self.say("**Join** takes a seat.") if table.has_free_seat else ""
            return words.sentences(join, self.say("{name} presses **Start** to deal.", name=host))
        if not table.mode.takes_bets:
            return ""
        countdown = ""
        if any(seat.ready for seat in table.seats):
            countdown = self.say("The deal comes {when}.", when=words.when(table.deadline))
        if invited := [self.names.bold(seat) for seat in table.newcomers if not seat.sitting_out]:
            invitation = self.language.about_chips(
                "{names}, press **Join** to be dealt in for {chips} chip, or **Change bet**.",
                "{names}, press **Join** to be dealt in for {chips} chips, or **Change bet**.",
                table.options.min_bet,
                names=self.language.listed(invited),
            )
            return words.sentences(invitation, countdown)
        return countdown

    def _news(self) -> str:
        table = self.table
        told = [
            event_text(self.event_texts[event.what], event, table, self.names, self.language)
            for event in table.events
        ]
        if table.phase is Phase.CLOSED:
            told.append(self.closing_line or self._closing_words())
        return words.sentences(*told)

    def _closing_words(self) -> str:
        command = self.language.command(f"blackjack mode:{self.table.mode.name}")
        return self.say("This game is closed. {command} starts another.", command=command)
