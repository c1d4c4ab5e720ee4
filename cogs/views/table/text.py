"""A table's few lines. With pictures off, they alone tell the whole state.

Besides a line for each seat and each split hand, there are at most five: the result, the dealer,
what happens next, the sitting so far, and the fresh events.
"""

from collections.abc import Iterator, Mapping

from blackjack.engine.round import Mode, Move
from blackjack.house.chips.refusals import BetRefused
from blackjack.house.tables.actions import PlayAgain, Start
from blackjack.house.tables.events import EventKind
from blackjack.house.tables.phases import Phase
from blackjack.house.tables.refusals import CannotJoin
from blackjack.house.tables.snapshot import RoundSnapshot, TableSnapshot

from .. import words
from ..chips.refusals import refill_text
from ..language import Language, message
from ..names import escaped
from . import verdicts
from .buttons import action_label
from .events import EVENT_TEXTS, event_text
from .names import names_at
from .refusals import no_seat_text
from .roster import RosterText
from .sitting import sitting_text

_RECENT_TURNS = 4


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
        elif played.results:
            yield "### " + verdicts.headline(table, played, self.names, self.language)
        yield from RosterText(table, self.names, self.language).lines()
        if played and played.view.turns and not played.results:
            yield self._turns(played)
        yield self._status()
        yield words.small(self._sitting())
        yield words.small(self._news())

    def _sitting(self) -> str:
        return sitting_text(self.table, self.names, self.language)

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
        return words.sentences(main, small_print) if main else words.small(small_print)

    def _why_no_join(self) -> str:
        table, why = self.table, self.table.why_no_seat
        if not isinstance(why, CannotJoin) or table.phase.is_ending:
            return ""
        is_in_the_news = any(event.what == EventKind.LOCKED for event in table.events)
        return "" if is_in_the_news else no_seat_text(why, self.language)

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
        too_dear = "" if played.view.insuring else words.too_dear(played.too_dear, self.language)
        if played.simulated or (self.table.is_lone and not played.view.insuring):
            return too_dear
        if played.view.insuring and Move.INSURE not in played.moves:
            text = message(
                "{names}, you have too few chips for insurance. Press **No insurance** to play on."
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
        when = words.deadline(self.table, self.language)
        prompt = self.say(text, names=self.language.listed(waiting), when=when)
        early = self.say("Others can choose in advance.") if played.may_move_early else ""
        return words.sentences(prompt, too_dear, early)

    def _what_next(self) -> str:
        table = self.table
        if Start() in table.lobby_actions:
            (host,) = (
                self.names.bold(seat) for seat in table.seats if seat.member_id == table.host_id
            )
            join = self.say("**Join** takes a seat.") if table.joining_actions else ""
            return words.sentences(join, self.say("{name} presses **Start** to deal.", name=host))
        if not table.mode.takes_bets:
            return ""
        countdown = ""
        if any(seat.ready for seat in table.seats):
            countdown = self.say(
                "The deal comes {when}.", when=words.deadline(table, self.language)
            )
        return words.sentences(self._invitation(), countdown, *self._refills())

    def _invitation(self) -> str:
        """Tell those who were not in the last deal how to get into the next."""
        table = self.table
        invited = [
            self.names.bold(row.who)
            for row in table.roster
            if row.seat and row.place is None and table.new_bet_of(row) and not row.seat.sitting_out
        ]
        bet = next((action for action in table.lobby_actions if type(action) is PlayAgain), None)
        if not (invited and bet):
            return ""
        return self.say(
            "{names}, press **{button}** to be dealt in, or **Change bet**.",
            names=self.language.listed(invited),
            button=action_label(table, bet, self.language),
        )

    def _refills(self) -> Iterator[str]:
        for seat in self.table.seats:
            if isinstance(refusal := self.table.broke.get(seat.member_id), BetRefused):
                yield self.say("{name}, you have too few chips to bet.", name=self.names.bold(seat))
                yield refill_text(refusal, self.language)

    def _news(self) -> str:
        table = self.table
        told = [
            event_text(self.event_texts[event.what], event, table, self.names, self.language)
            for event in table.events
        ]
        told.append(self._why_no_join())
        if table.was_made_private:
            told.append(self.say("Discord would not show this game in public, so only you see it."))
        if table.phase is Phase.CLOSED:
            told.append(self.closing_line or self._closing_words())
        return words.sentences(*told)

    def _closing_words(self) -> str:
        command = self.language.command(f"blackjack mode:{self.table.mode.name}")
        return self.say("This game is closed. {command} starts another.", command=command)
