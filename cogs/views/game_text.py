"""A game's few lines. With pictures off, they alone tell the whole state.

There are at most four alone, and three more than the seats at a shared table. Each split hand
adds one, and so do the fresh events, which share theirs.
"""

from collections.abc import Iterator

from blackjack.engine.round import Mode, Move
from blackjack.engine.view import HandView, Outcome
from blackjack.house.games.actions import Start
from blackjack.house.games.game import Seat
from blackjack.house.games.phases import Phase
from blackjack.house.games.snapshot import RoundSnapshot, Snapshot
from cogs.views import tournament_tables, verdicts, words
from cogs.views.events import event_text
from cogs.views.language import Language, message
from cogs.views.names import escaped, names_at

_RECENT_TURNS = 4
_WORTH_SAYING = (Outcome.BUST, Outcome.SURRENDER)  # the other outcomes show in the result


def game_text(game: Snapshot, language: Language, closing_line: str | None = None) -> str:
    """`closing_line` replaces a closed game's last words."""
    lines = _Text(game, language, closing_line).lines()
    return "\n".join(filter(None, lines))[: words.MAX_GAME_TEXT]


class _Text:
    def __init__(self, game: Snapshot, language: Language, closing_line: str | None) -> None:
        self.game = game
        self.language = language
        self.say = language.say
        self.names = names_at(game, language)
        self.closing_line = closing_line

    def lines(self) -> Iterator[str]:
        game, played = self.game, self.game.round
        if played is None:
            mode = words.mode_title(game.mode.name, self.language)
            yield "### " + words.dotted(self.say("Blackjack"), mode)
        else:
            if played.results:
                yield "### " + verdicts.headline(game, played, self.names, self.language)
            yield self._dealer(played)
            for place in range(len(played.lineup)):
                yield from self._player(played, place)
        if game.phase is not Phase.CLOSED:
            dealt_in = {entrant.member_id for entrant in played.lineup} if played else set()
            yield from (self._seat(seat) for seat in game.seats if seat.member_id not in dealt_in)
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
        entrant, (first, *others) = played.lineup[place], played.view.seats[place].hands
        is_pointed_at = first.active and (others or not self.game.is_lone)
        name = f"▶ {self.names.bold(entrant)}" if is_pointed_at else self.names.bold(entrant)
        notes = [words.insurance(played.view, place, self.language)]
        if place in played.played_for and entrant.is_member and not played.simulated:
            notes.append(self.say("played automatically"))
        if played.results and not self.game.is_lone:
            notes += self._payout(played, place)
        for seat in self.game.seats:
            if seat.member_id == entrant.member_id:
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
        """A seat that has no hand in the round on the table."""
        game, notes = self.game, list(self._seat_notes(seat))
        if game.round is None and seat.member_id == game.host_id and not game.is_private:
            notes.insert(0, self.say("host"))
        if game.contest and game.round:  # only a finalist without chips is not dealt in
            notes = [self.say("out of chips")]
        elif game.phase.in_play and (seat.ready or not game.mode.takes_bets):
            notes.append(self.say("plays from the next round"))
        elif game.phase.in_play and not seat.sitting_out:
            notes.append(self.say("**Join** bets on the next round"))
        return words.dotted(self.names.bold(seat), *notes)

    def _seat_notes(self, seat: Seat) -> Iterator[str]:
        game = self.game
        if seat.wins and game.mode.keeps_score and not game.phase.in_play:
            yield words.wins(seat.wins, self.language)
        if game.phase is Phase.CLOSED:
            return
        if seat.removed:
            yield self.say("leaves after this round")
        elif seat.ready:
            yield self.say("ready with {amount}", amount=self.language.chips(seat.bet))
        elif seat.sitting_out and not game.contest:
            yield self.say("sitting out")

    def _turns(self, played: RoundSnapshot) -> str:
        def name(place: int) -> str:
            return escaped(self.names.raw(played.lineup[place]))

        turns = played.view.turns[-min(_RECENT_TURNS, len(played.lineup)) :]
        told = (verdicts.turn_text(turn, name(turn.seat), self.language) for turn in turns)
        return "› " + words.sentences(*told)

    def _status(self) -> str:
        game, played = self.game, self.game.round
        small_print = self._small_print(played) if played else ""
        if played and game.phase.in_play:
            main = self._prompt(played)
        else:
            main = self._what_next() if game.phase.can_deal and not game.contest else ""
        if game.contest:
            return words.sentences(
                main, tournament_tables.status(game, game.contest, self.language)
            )
        if main:
            return words.sentences(main, small_print)
        return f"-# {small_print}" if small_print else ""

    def _small_print(self, played: RoundSnapshot) -> str:
        if played.simulated:
            return self.say("This round is simulated, and does not count.")
        if not played.counts:
            return self.say("A table of one is practice, and earns no wins.")
        if self.game.mode.engine is Mode.SOLO:
            how = self.say("Get close to 21 without going over. The dealer draws once you stay.")
            note = verdicts.fixed_ace_note(played.view, self.language)
            return note or ("" if played.results else how)
        lost = sum(entrant.capped for entrant in played.lineup)
        return words.capped(lost, self.language)

    def _prompt(self, played: RoundSnapshot) -> str:
        if played.simulated or (self.game.is_lone and not played.view.insuring):
            return ""
        if played.view.insuring and Move.INSURE not in played.moves:
            text = message(
                "{names}, you lack the chips for insurance. Press **No insurance** to play on."
            )
        elif self.game.is_lone:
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
            text, names=self.language.listed(waiting), when=words.when(self.game.deadline)
        )

    def _what_next(self) -> str:
        game = self.game
        if Start() in game.lobby_actions:
            (host,) = (
                self.names.bold(seat) for seat in game.seats if seat.member_id == game.host_id
            )
            join = self.say("**Join** takes a seat.") if game.has_free_seat else ""
            return words.sentences(join, self.say("{name} presses **Start** to deal.", name=host))
        if not game.mode.takes_bets:
            return ""
        countdown = ""
        if any(seat.ready for seat in game.seats):
            countdown = self.say("The deal comes {when}.", when=words.when(game.deadline))
        if invited := [self.names.bold(seat) for seat in game.newcomers if not seat.sitting_out]:
            invitation = self.language.about_chips(
                "{names}, press **Join** to be dealt in for {chips} chip, or **Change bet**.",
                "{names}, press **Join** to be dealt in for {chips} chips, or **Change bet**.",
                game.options.min_bet,
                names=self.language.listed(invited),
            )
            return words.sentences(invitation, countdown)
        return countdown

    def _news(self) -> str:
        game = self.game
        told = [event_text(event, game, self.names, self.language) for event in game.events]
        if game.phase is Phase.CLOSED:
            command = f"`/blackjack mode:{game.mode.name}`"
            closed = self.say("This game is closed. {command} starts another.", command=command)
            if game.contest:
                closed = tournament_tables.closing_words(
                    game, game.contest, self.names, self.language
                )
            told.append(self.closing_line or closed)
        return words.sentences(*told)
