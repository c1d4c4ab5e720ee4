"""A game's message. Its text alone tells the whole state."""

from collections.abc import Iterator

from blackjack.engine import solo, table
from blackjack.engine.chips import format_chips
from blackjack.engine.round import MAX_SEATS, Mode
from blackjack.engine.view import HandView, Outcome
from blackjack.house.games.game import Phase, Seat
from blackjack.house.games.snapshot import RoundSnapshot, Snapshot
from blackjack.picture.hands import short_chips
from cogs.views import words
from cogs.views.names import MAX_NAME_LENGTH, escaped

SOLO_RULES = "One deck · 21 wins at once · aces keep their first value · the dealer draws to 17"
TABLE_RULES = "One deck · one card a turn · aces are 1 or 11 · the highest total up to 21 wins"
PHRASE_DIGITS = 16

_CLOSED = "This game is closed. Start another with `/blackjack`."
_RECENT_TURNS = 4
_SHORT_NAME_LENGTH = 10


def game_text(game: Snapshot, closing_line: str = _CLOSED) -> str:
    """Only the very largest tables need the brief form to fit in a message."""
    text = "\n".join(_Text(game, closing_line, brief=False).lines())
    if len(text) > words.MAX_CONTENT:
        text = "\n".join(_Text(game, closing_line, brief=True).lines()).replace(words.AS_TEXT, "")
    return text[: words.MAX_CONTENT]


class _Text:
    def __init__(self, game: Snapshot, closing_line: str, *, brief: bool) -> None:
        self.closing_line = closing_line
        self.game = game
        self.brief = brief
        self.name_length = _SHORT_NAME_LENGTH if brief else MAX_NAME_LENGTH

    def lines(self) -> Iterator[str]:
        game, played = self.game, self.game.round
        simulated = " · simulated" if played and played.simulated else ""
        yield f"### Blackjack · {game.mode.title()}{simulated}"
        if played:
            yield from self._hands(played)
            yield from self._turns(played)
            yield self._result(played) if played.results else self._prompt(played)
        if game.mode is not Mode.SOLO:
            yield from self._seating()
        if game.notice:
            yield game.notice
        if game.phase is not Phase.PLAYING:
            yield self._what_next()
        yield from (f"-# {line}" for line in self._small_print())

    def _name(self, name: str) -> str:
        return f"**{escaped(name, self.name_length)}**"

    def _hands(self, played: RoundSnapshot) -> Iterator[str]:
        if dealer := played.view.dealer:
            no_cards = "did not need to draw" if played.results else "draws once you stay"
            yield f"**Dealer** {self._hand(dealer) if dealer.cards else no_cards}"
        for place, (entrant, seat) in enumerate(zip(played.lineup, played.view.seats, strict=True)):
            notes = ""
            if seat.insurance:
                notes += f" · insurance {self._stake(seat.insurance)}"
            is_absent = entrant.automatic or place in played.timed_out
            if is_absent and entrant.member_id > 0 and not played.simulated:
                notes += " · played automatically"
            name = self._name(entrant.name)
            if len(seat.hands) == 1:
                yield f"{'▶ ' * seat.hands[0].active}{name} {self._hand(seat.hands[0])}{notes}"
                continue
            yield name + notes
            yield from (f"↳ {'▶ ' * hand.active}{self._hand(hand)}" for hand in seat.hands)

    def _hand(self, hand: HandView) -> str:
        if hand.face_down:
            return f"{words.cards(hand.cards)} and one face down"
        parts = [words.cards(hand.cards), f"**{words.total(hand)}**", words.fixed_aces(hand)]
        if hand.stake:
            parts.append(
                self._stake(hand.stake) if self.brief else f"bet {self._stake(hand.stake)}"
            )
        parts.append(words.OUTCOME_WORDS[hand.outcome] if hand.outcome else "stays" * hand.stayed)
        return (" " if self.brief else " · ").join(filter(None, parts))

    def _stake(self, tenths: int) -> str:
        return short_chips(tenths) if self.brief else format_chips(tenths)

    def _turns(self, played: RoundSnapshot) -> Iterator[str]:
        turns = played.view.turns
        for turn in turns if played.simulated else turns[-_RECENT_TURNS:]:
            name = escaped(played.lineup[turn.seat].name, self.name_length)
            yield "› " + table.narrate(turn, name, words.cards([turn.card]) if turn.card else "")

    def _prompt(self, played: RoundSnapshot) -> str:
        who = words.listed(self._name(played.lineup[place].name) for place in played.view.waiting)
        deadline = words.when(self.game.deadline)
        if played.simulated:
            return f"Every seat hits below 17 and stays otherwise. Next: {who}."
        if played.view.insuring:
            return (
                f"Insurance, {who}? It costs half your bet, and pays 2:1 if the dealer has "
                f"blackjack. It is declined for you {deadline}."
            )
        if self.game.mode is Mode.TABLE:
            return f"Your turn, {who}. It is played for you {deadline}: a hit below 17, or a stay."
        return f"Your turn, {who}. You stay automatically {deadline}."

    def _result(self, played: RoundSnapshot) -> str:
        if self.game.mode is Mode.SOLO:
            headline, reason = solo.verdict(played.view)
            return f"**{headline}:** {reason}"
        if self.game.mode is Mode.TABLE:
            return table.verdict(played.view, [self._name(each.name) for each in played.lineup])
        return "\n".join((_dealer_result(played), *self._payouts(played)))

    def _payouts(self, played: RoundSnapshot) -> Iterator[str]:
        for entrant, result in zip(played.lineup, played.results, strict=True):
            net = format_chips(abs(result.returned - result.staked))
            did = {1: f"wins **{net}**", 0: "breaks even", -1: f"loses **{net}**"}[result.sign]
            if entrant.balance is not None:
                did += f" and has {words.chips(entrant.balance)}"
            cap = (
                " That is the cap."
                if self.brief and entrant.capped
                else words.capped(entrant.capped)
            )
            yield f"{self._name(entrant.name)} {did}.{cap}"

    def _seating(self) -> Iterator[str]:
        game = self.game
        if game.phase is Phase.CLOSED:
            if game.mode is Mode.TABLE and any(seat.wins for seat in game.seats):
                yield "Wins: " + " · ".join(f"{self._name(s.name)} {s.wins}" for s in game.seats)
            return
        state = ", closing after this round" if game.closing else ", locked" * game.locked
        seats = " · ".join(map(self._seat, game.seats))
        yield f"Seats ({len(game.seats)} of {MAX_SEATS}{state}): {seats}"
        for seat in game.seats:
            if seat.sit_out_reason:
                why = "the bet no longer fits" if self.brief else seat.sit_out_reason
                yield f"{self._name(seat.name)} was not dealt in: {why}."
        if game.neighbour_id:
            there = words.link(game.guild_id, game.channel_id, game.neighbour_id)
            yield f"Another table here has a free seat: {there}"

    def _seat(self, seat: Seat) -> str:
        game, notes = self.game, []
        if seat.member_id == game.host_id:
            notes.append("host")
        if game.mode is Mode.TABLE and any(each.wins for each in game.seats):
            notes.append(words.counted(seat.wins, "win"))
        if game.phase is Phase.PLAYING and game.round and not game.round.simulated:
            dealt_in = (each for each in game.round.lineup if seat.is_bot or not each.automatic)
            if not seat.removed and seat.member_id not in (each.member_id for each in dealt_in):
                is_in = seat.ready or game.mode is Mode.TABLE
                notes.append("plays from the next round" if is_in else "sitting out")
        if seat.removed:
            notes.append("leaves after this round")
        if seat.ready:
            notes.append(f"ready with {self._stake(seat.bet)}")
        return self._name(seat.name) + (f" ({', '.join(notes)})" if notes else "")

    def _what_next(self) -> str:
        game, deadline = self.game, words.when(self.game.deadline)
        if game.phase is Phase.CLOSED:
            return self.closing_line
        if any(seat.ready for seat in game.seats):
            return f"The deal comes {deadline}, or as soon as everyone is ready."
        if game.phase is Phase.BETWEEN:
            return f"-# Closes {deadline} if nobody plays on."
        if game.mode is Mode.TABLE:
            return f"Press **Join** for a seat; the host starts. The lobby closes {deadline}."
        return (
            f"Press **Join** to play the minimum, or **Change bet**. The table closes {deadline}."
        )

    def _small_print(self) -> Iterator[str]:
        game, played = self.game, self.game.round
        is_open = game.phase in (Phase.LOBBY, Phase.BETWEEN)
        if game.mode is Mode.CASINO:
            options = game.options
            rules = played.rules if played else options.rules
            yield f"{rules} · bets {self._stake(options.min_bet)}–{self._stake(options.max_bet)}"
            if is_open and rules != options.rules:
                yield f"From the next round: {options.rules}"
        else:
            yield SOLO_RULES if game.mode is Mode.SOLO else TABLE_RULES
        if played:
            yield f"Commitment {played.commitment}"
            if played.phrases:
                yield "Phrases " + " ".join(each[:PHRASE_DIGITS] for each in played.phrases)
            if played.seed:
                yield f"Seed {played.seed}"
        if is_open:
            yield f"Next commitment {game.next_commitment}"


def _dealer_result(played: RoundSnapshot) -> str:
    dealer = played.view.dealer
    assert dealer is not None
    insured = any(seat.insurance for seat in played.view.seats)
    if dealer.outcome is Outcome.BLACKJACK:
        return "The dealer has blackjack." + " Insurance pays 2:1." * insured
    outcomes = {hand.outcome for seat in played.view.seats for hand in seat.hands}
    if dealer.outcome is Outcome.BUST:
        reason = f"The dealer busts with {dealer.total}."
    elif outcomes & {Outcome.WIN, Outcome.PUSH, Outcome.LOSE}:
        reason = f"The dealer stays on {dealer.total}."
    else:
        reason = "No hand was left for the dealer to draw against."
    return reason + " Insurance is lost." * insured
