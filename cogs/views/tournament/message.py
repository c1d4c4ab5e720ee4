"""A tournament's public message."""

from collections.abc import Iterator

from discord import ButtonStyle

from blackjack.house.tables.players import ERASED_ID, Player
from blackjack.house.tournaments.actions import TournamentAction
from blackjack.house.tournaments.snapshot import TournamentSnapshot
from blackjack.house.tournaments.standings import bets_needed, went_broke
from blackjack.house.tournaments.tournament import Ending, Stage
from blackjack.house.tournaments.wallet import MIN_BET, STARTING_STACK
from blackjack.picture.scene import Podium, Step
from blackjack.values.stack import Stack

from .. import words
from ..components import ButtonSpec, Rows
from ..ids import make_id
from ..language import Language, message
from ..names import Names, escaped, plain
from ..payload import BY_RESULT, IN_PLAY, OPEN, OVER, Payload, Picture, in_drawable_words

_LISTED = 10
_NAME_LENGTH = 12
CALLED_OFF: dict[str, str] = {
    Ending.CANCELLED: message("{name} cancelled it."),
    Ending.TOO_FEW: message("It had fewer than two entrants."),
    Ending.TOO_FEW_PLAYED: message("It needs two players who play at least half of the rounds."),
    Ending.BROKE_TOGETHER: message("The last players went broke together, from equal chips."),
    Ending.MISSED: message("The bot was offline when it should have started."),
    Ending.OUT_OF_REACH: message("Its messages could not be shown."),
}
_HALF_TO_PLACE = message("To win, you must play at least half of the rounds.")
_ACCENTS = {Stage.SIGN_UP: OPEN, Stage.OVER: OVER}
_LABELS = {
    TournamentAction.ENTER: message("Enter"),
    TournamentAction.PLAY: message("Play"),
    TournamentAction.WITHDRAW: message("Withdraw"),
    TournamentAction.START: message("Start"),
}
_MAIN = (TournamentAction.ENTER, TournamentAction.PLAY)
_FOR_THE_OPENER = (TournamentAction.START, TournamentAction.CANCEL)
_ASK_FIRST = (TournamentAction.WITHDRAW, TournamentAction.CANCEL)  # their ids say if they have


def tournament_payload(tournament: TournamentSnapshot, language: Language) -> Payload:
    view = _TournamentView(tournament, language)
    text = "\n".join(filter(None, view.lines()))
    if tournament.winners:
        return Payload(
            text, BY_RESULT[1], picture=view.podium() if tournament.with_picture else None
        )
    return Payload(text, _ACCENTS.get(tournament.stage, IN_PLAY), view.buttons())


def winners_text(winners: list[Stack], names: Names, language: Language) -> str:
    named = language.listed(escaped(names.raw(player_of(stack))) for stack in winners)
    if len(winners) > 1:
        return language.say("{names} share the tournament", names=named)
    return language.say("{name} wins the tournament", name=named)


def player_of(stack: Stack) -> Player:
    return Player(stack.member_id or ERASED_ID, stack.name)


class _TournamentView:
    def __init__(self, tournament: TournamentSnapshot, language: Language) -> None:
        self.tournament, self.language, self.say = tournament, language, language.say
        self.stacks, self.winners = (
            [each.stack for each in tournament.standings],
            tournament.winners,
        )
        named = (
            [tournament.canceller]
            if tournament.canceller
            else map(player_of, self.stacks[:_LISTED])
        )
        self.names = Names(named, language)

    def lines(self) -> Iterator[str]:
        say, tournament = self.say, self.tournament
        if self.winners:
            yield "### 🏆 " + winners_text(self.winners, self.names, self.language)
            yield from self._ranked(with_rounds=False)
            yield self._prize_paid()
            yield words.small(words.sentences(*self._notes_on_the_win()))
        elif tournament.ending:
            yield "### " + say("The tournament is off")
            name = (
                self.names.bold(tournament.canceller) if tournament.canceller else say("A player")
            )
            again = (
                say("The next one is in a week.")
                if tournament.is_weekly
                else say("`/tournament` opens another.")
            )
            yield words.sentences(say(CALLED_OFF[tournament.ending], name=name), again)
        elif tournament.stage is Stage.SIGN_UP:
            yield from self._sign_up()
        elif tournament.stage is Stage.QUALIFIER:
            yield from self._qualifier()
        elif tournament.stage in (Stage.LAST_HANDS, Stage.COUNTING):
            yield "### " + say("Tournament: the qualifier is over")
            yield say("The last hands are being finished and counted. The final opens below.")
        else:
            yield "### " + say("Tournament: the final")
            yield from self._ranked(with_rounds=False)
            yield "-# " + words.sentences(
                say("The final has its own table."), say(_HALF_TO_PLACE), self._prize()
            )

    def buttons(self) -> Rows:
        actions = self.tournament.actions
        own = [self._button(each) for each in actions if each not in _FOR_THE_OPENER]
        return [own, [self._button(each) for each in actions if each in _FOR_THE_OPENER]]

    def podium(self) -> Picture:
        podium = self._podium(self.language)
        spoken = (f"{step.place}. {plain(step.name)}, {step.caption}" for step in podium.steps)
        alt_text = self.say("A podium: {places}.", places="; ".join(spoken))
        return Picture(in_drawable_words(podium, self._podium), alt_text)

    def _button(self, action: TournamentAction) -> ButtonSpec:
        if action is TournamentAction.CANCEL:
            label = self.language.say_as("the button that calls a tournament off", "Cancel")
        else:
            label = self.say(_LABELS[action])
        custom_id = make_id(action, self.tournament.game_id, *([0] if action in _ASK_FIRST else []))
        style = ButtonStyle.success if action in _MAIN else ButtonStyle.secondary
        return ButtonSpec(label, custom_id, style)

    def _podium(self, language: Language) -> Podium:
        steps = tuple(
            Step(
                place,
                self.names.raw(player_of(stack), _NAME_LENGTH),
                language.chips(stack.chips),
                language.say("Seat {number}", number=number),
            )
            for number, (place, stack) in enumerate(self.tournament.standings, 1)
            if place
        )
        return Podium(language.say("BLACKJACK TOURNAMENT"), steps)

    def _sign_up(self) -> Iterator[str]:
        say, counting, tournament = self.say, self.language.counting, self.tournament
        yield "### " + counting(
            "Tournament of {count} round", "Tournament of {count} rounds", tournament.rounds
        )
        terms = say(
            "Press **Enter**: it is free. Everyone gets {stack} tournament chips, and whoever ends "
            "with the most wins.",
            stack=self.language.chips(STARTING_STACK),
        )
        yield words.sentences(terms, self._prize())
        yield say("This tournament is held every week.") if tournament.is_weekly else ""
        fixed = tournament.starts_at and words.moment(tournament.starts_at)
        yield say("It starts {when}.", when=fixed or words.deadline(tournament, self.language))
        if entrants := len(self.stacks):
            named = [escaped(self.names.raw(player_of(s))) for s in self.stacks[:_LISTED]]
            if others := entrants - len(named):
                named.append(counting("{count} other", "{count} others", others))
            yield say("Entered: {names}", names=self.language.listed(named))
        stages = say(
            "With more than four entrants, each first plays a private qualifier. The top four play "
            "the final here. Your own chips are never at stake."
        )
        yield words.small(words.sentences(stages, say(_HALF_TO_PLACE)))

    def _qualifier(self) -> Iterator[str]:
        say, number = self.say, self.language.number
        yield "### " + say("Tournament: the qualifier")
        yield say(
            "Press **Play** for your own table. Time runs out {when}.",
            when=words.deadline(self.tournament, self.language),
        )
        yield from self._ranked(with_rounds=True)
        yield "-# " + say(
            "Finished: {done} of {all}. The top four play the final. You must play at least "
            "{needed} rounds. Each round that you have not played counts as {least} lost.",
            done=number(sum(stack.finished_at is not None for stack in self.stacks)),
            all=number(len(self.stacks)),
            needed=number(bets_needed(self.tournament.rounds)),
            least=self.language.chips(MIN_BET),
        )

    def _ranked(self, *, with_rounds: bool) -> Iterator[str]:
        unplaced = "`--`" if any(place for place, _ in self.tournament.standings) else ""
        for place, stack in self.tournament.standings[:_LISTED]:
            name = self.names.bold(player_of(stack))
            yield words.dotted(
                words.sentences(f"`#{place}`" if place else unplaced, name),
                self.language.chips(stack.chips),
                f"{stack.rounds}/{self.tournament.rounds}" if with_rounds else "",
            )

    def _notes_on_the_win(self) -> Iterator[str]:
        if went_broke(self.winners[0]):
            yield self.say(
                "Everyone lost all their chips. The winner kept the most chips for longest."
            )
        if not all(place for place, _ in self.tournament.standings):
            yield self.say(_HALF_TO_PLACE)
        if not self.tournament.has_trophy:
            yield self.say("No trophy: that needs four players, or a moderator to open it.")

    def _prize(self) -> str:
        if not self.tournament.prize:
            return ""
        return self.language.about_chips(
            "The prize is **{chips} chip**.",
            "The prize is **{chips} chips**.",
            self.tournament.prize,
        )

    def _prize_paid(self) -> str:
        if not (share := self.tournament.prize // len(self.winners)):
            return ""
        if len(self.winners) > 1:
            return self.language.about_chips(
                "Each winner gets **{chips} chip**.", "Each winner gets **{chips} chips**.", share
            )
        return self.language.about_chips(
            "The winner gets **{chips} chip**.", "The winner gets **{chips} chips**.", share
        )
