"""A game's text. It alone tells the whole state."""

from collections.abc import Iterator

from blackjack.engine.round import MAX_SEATS, Mode, Result
from blackjack.engine.view import HandView
from blackjack.house.games.actions import Start
from blackjack.house.games.game import Entrant, Seat
from blackjack.house.games.phases import Phase
from blackjack.house.games.snapshot import RoundSnapshot, Snapshot
from cogs.views import verdicts, words
from cogs.views.events import event_text
from cogs.views.language import Language, message
from cogs.views.names import MAX_NAME_LENGTH, escaped, name_of
from cogs.views.refusals import bet_problem_text

PHRASE_DIGITS = 16

_RECENT_TURNS = 4
_SHORT_NAME_LENGTH = 10
_FIXED_RULES = {
    Mode.SOLO: message(
        "One deck · 21 wins at once · aces keep their first value · the dealer draws to 17"
    ),
    Mode.TABLE: message(
        "One deck · one card a turn · aces are 1 or 11 · the highest total up to 21 wins"
    ),
}
_PAYOUTS_OF_THE_ERASED = {
    1: message("{name} wins **{net}**."),
    0: message("{name} breaks even."),
    -1: message("{name} loses **{net}**."),
}


def game_text(game: Snapshot, language: Language, closing_line: str | None = None) -> str:
    """The text, within Discord's limit. `closing_line` replaces a closed game's last words."""
    text = "\n".join(_Text(game, language, closing_line, brief=False).lines())
    if len(text) > words.MAX_CONTENT:  # only at the very largest tables
        text = "\n".join(_Text(game, language, closing_line, brief=True).lines())
        text = text.replace(words.AS_TEXT, "")
    return text[: words.MAX_CONTENT]


class _Text:
    def __init__(
        self, game: Snapshot, language: Language, closing_line: str | None, *, brief: bool
    ) -> None:
        self.game = game
        self.language = language
        self.say = language.say
        self.closing_line = closing_line
        self.brief = brief
        self.name_length = _SHORT_NAME_LENGTH if brief else MAX_NAME_LENGTH

    def lines(self) -> Iterator[str]:
        game, played = self.game, self.game.round
        simulated = self.say("simulated") if played and played.simulated else ""
        mode = words.mode_title(game.mode.name, self.language)
        yield "### " + words.dotted(self.say("Blackjack"), mode, simulated)
        if played:
            yield from self._hands(played)
            yield from self._turns(played)
            yield from self._result(played) if played.results else [self._prompt(played)]
        if game.mode.is_shared:
            yield from self._seating()
        if game.event:
            yield event_text(game.event, self.language)
        if not game.phase.in_play:
            yield self._what_next()
        yield from (f"-# {line}" for line in self._small_print())

    def _name(self, player: Seat | Entrant) -> str:
        return f"**{escaped(name_of(player, self.language), self.name_length)}**"

    def _hands(self, played: RoundSnapshot) -> Iterator[str]:
        if dealer := played.view.dealer:
            if dealer.cards:
                yield self.say("**Dealer** {hand}", hand=self._hand(dealer))
            elif played.results:
                yield self.say("**Dealer** did not need to draw")
            else:
                yield self.say("**Dealer** draws once you stay")
        for place, (entrant, seat) in enumerate(zip(played.lineup, played.view.seats, strict=True)):
            name, notes = self._name(entrant), self._notes(played, place)
            if len(seat.hands) == 1:
                (hand,) = seat.hands
                yield words.dotted(f"{_pointer(hand)}{name} {self._hand(hand)}", *notes)
            else:
                yield words.dotted(name, *notes)
                yield from (f"↳ {_pointer(hand)}{self._hand(hand)}" for hand in seat.hands)

    def _notes(self, played: RoundSnapshot, place: int) -> Iterator[str]:
        entrant = played.lineup[place]
        if insurance := played.view.seats[place].insurance:
            yield self.say("insurance {amount}", amount=self._amount(insurance))
        is_absent = entrant.automatic or place in played.timed_out
        if is_absent and entrant.is_member and not played.simulated:
            yield self.say("played automatically")

    def _hand(self, hand: HandView) -> str:
        cards = words.cards(hand.cards)
        if hand.face_down:
            return self.say("{cards} and one face down", cards=cards)
        total = words.total(hand, self.language)
        parts = [cards, f"**{total}**", words.fixed_aces(hand, self.language)]
        if hand.stake:
            stake = self._amount(hand.stake)
            parts.append(stake if self.brief else self.say("bet {amount}", amount=stake))
        if hand.outcome:
            parts.append(self.say(words.OUTCOME_WORDS[hand.outcome]))
        elif hand.stayed:
            parts.append(self.say("stays"))
        return words.sentences(*parts) if self.brief else words.dotted(*parts)

    def _amount(self, tenths: int) -> str:
        if self.brief:
            return words.short_chips(tenths, self.language)
        return self.language.chips(tenths)

    def _turns(self, played: RoundSnapshot) -> Iterator[str]:
        turns = played.view.turns
        for turn in turns if played.simulated else turns[-_RECENT_TURNS:]:
            name = escaped(name_of(played.lineup[turn.seat], self.language), self.name_length)
            yield "› " + verdicts.turn_text(turn, name, self.language)

    def _prompt(self, played: RoundSnapshot) -> str:
        if played.simulated:
            text = message("Every seat hits below 17 and stays otherwise. Next: {names}.")
        elif played.view.insuring:
            text = message(
                "Insurance, {names}? It costs half your bet, and pays 2:1 if the dealer has "
                "blackjack. It is declined for you {when}."
            )
        elif played.view.dealer:
            text = message("Your turn, {names}. You stay automatically {when}.")
        else:
            text = message(
                "Your turn, {names}. It is played for you {when}: a hit below 17, or a stay."
            )
        names = self.language.listed(self._name(played.lineup[p]) for p in played.view.waiting)
        return self.say(text, names=names, when=words.when(self.game.deadline))

    def _result(self, played: RoundSnapshot) -> Iterator[str]:
        names = [self._name(entrant) for entrant in played.lineup]
        yield verdicts.verdict(self.game.mode.engine, played.view, names, self.language)
        for entrant, result in zip(played.lineup, played.results, strict=True):
            if result.staked:
                cap = words.capped(entrant.capped, self.language)
                if cap and self.brief:
                    cap = self.say("That is the cap.")
                yield words.sentences(self._payout(entrant, result), cap)

    def _payout(self, entrant: Entrant, result: Result) -> str:
        about_chips, balance = self.language.about_chips, entrant.balance
        name, net = self._name(entrant), self.language.chips(abs(result.returned - result.staked))
        if balance is None:
            return self.say(_PAYOUTS_OF_THE_ERASED[result.sign], name=name, net=net)
        if result.sign > 0:
            return about_chips(
                "{name} wins **{net}** and has {chips} chip.",
                "{name} wins **{net}** and has {chips} chips.",
                balance,
                name=name,
                net=net,
            )
        if result.sign < 0:
            return about_chips(
                "{name} loses **{net}** and has {chips} chip.",
                "{name} loses **{net}** and has {chips} chips.",
                balance,
                name=name,
                net=net,
            )
        return about_chips(
            "{name} breaks even and has {chips} chip.",
            "{name} breaks even and has {chips} chips.",
            balance,
            name=name,
        )

    @property
    def _shows_wins(self) -> bool:
        return self.game.mode.keeps_score and any(seat.wins for seat in self.game.seats)

    def _seating(self) -> Iterator[str]:
        game = self.game
        if game.phase is Phase.CLOSED:
            if self._shows_wins:
                scores = words.dotted(*(f"{self._name(seat)} {seat.wins}" for seat in game.seats))
                yield self.say("Wins: {scores}", scores=scores)
            return
        text = message("Seats ({taken} of {most}): {seats}")
        if game.phase is Phase.LAST_ROUND:
            text = message("Seats ({taken} of {most}, closing after this round): {seats}")
        elif game.locked:
            text = message("Seats ({taken} of {most}, locked): {seats}")
        seats = words.dotted(*map(self._seat, game.seats))
        yield self.say(text, taken=len(game.seats), most=MAX_SEATS, seats=seats)
        for seat in game.seats:
            if seat.sit_out_reason:
                why = "" if self.brief else bet_problem_text(seat.sit_out_reason, self.language)
                yield words.sentences(
                    self.say("{name} was not dealt in.", name=self._name(seat)), why
                )
        if game.neighbour_id:
            there = words.link(game.guild_id, game.channel_id, game.neighbour_id)
            yield self.say("Another table here has a free seat: {link}", link=there)

    def _seat(self, seat: Seat) -> str:
        game, notes = self.game, []
        if seat.member_id == game.host_id:
            notes.append(self.say("host"))
        if self._shows_wins:
            notes.append(words.wins(seat.wins, self.language))
        if seat.removed:
            notes.append(self.say("leaves after this round"))
        elif self._is_watching(seat):
            is_in = seat.ready or not game.mode.takes_bets
            notes.append(
                self.say("plays from the next round") if is_in else self.say("sitting out")
            )
        if seat.ready:
            notes.append(self.say("ready with {amount}", amount=self._amount(seat.bet)))
        return f"{self._name(seat)} ({', '.join(notes)})" if notes else self._name(seat)

    def _is_watching(self, seat: Seat) -> bool:
        played = self.game.round
        if played is None or played.simulated or not self.game.phase.in_play:
            return False
        dealt_in = (each.member_id for each in played.lineup if seat.is_bot or not each.automatic)
        return seat.member_id not in dealt_in

    def _what_next(self) -> str:
        game = self.game
        if game.phase is Phase.CLOSED:
            closed = self.say("This game is closed. Start another with `/blackjack`.")
            return self.closing_line or closed
        if any(seat.ready for seat in game.seats):
            text = message("The deal comes {when}, or as soon as everyone is ready.")
        elif game.phase is Phase.BETWEEN:
            text = message("-# Closes {when} if nobody plays on.")
        elif Start() in game.lobby_actions:
            text = message("Press **Join** for a seat; the host starts. The lobby closes {when}.")
        else:
            text = message(
                "Press **Join** to play the minimum, or **Change bet**. The table closes {when}."
            )
        return self.say(text, when=words.when(game.deadline))

    def _small_print(self) -> Iterator[str]:
        game, played = self.game, self.game.round
        yield from self._rules()
        if played:
            yield self.say("Commitment {hash}", hash=played.commitment)
            if played.phrases:
                digests = " ".join(each[:PHRASE_DIGITS] for each in played.phrases)
                yield self.say("Phrases {hashes}", hashes=digests)
            if played.seed:
                yield self.say("Seed {seed}", seed=played.seed)
        if game.phase.can_deal:
            yield self.say("Next commitment {hash}", hash=game.next_commitment)

    def _rules(self) -> Iterator[str]:
        game, options = self.game, self.game.options
        if fixed := _FIXED_RULES.get(game.mode.engine):
            yield self.say(fixed)
            return
        least, most = self._amount(options.min_bet), self._amount(options.max_bet)
        limits = self.say("bets {least}–{most}", least=least, most=most)
        yield words.dotted(words.casino_rules(game.rules, self.language), limits)
        if game.phase.can_deal and game.rules != options.rules:
            rules = words.casino_rules(options.rules, self.language)
            yield self.say("From the next round: {rules}", rules=rules)


def _pointer(hand: HandView) -> str:
    return "▶ " if hand.active else ""
