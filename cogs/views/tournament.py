"""A tournament's public message, and what its buttons answer."""

from collections.abc import Iterator

import discord
from discord import ButtonStyle

from blackjack.house.chips.wallet import STARTING_STACK
from blackjack.house.games.snapshot import Snapshot
from blackjack.house.games.tournament import MIN_BET, Contest, Ending, Stage
from blackjack.house.tournaments.entering import MAX_ENTRANTS
from blackjack.house.tournaments.flow import MIN_ENTRANTS
from blackjack.picture.scene import Podium, Step
from blackjack.values.stack import Stack
from cogs.views import words
from cogs.views.components import ButtonSpec, Rows, confirmation
from cogs.views.ids import Button, make_id
from cogs.views.language import Language, message
from cogs.views.names import Names, escaped, plain
from cogs.views.payload import BY_RESULT, IN_PLAY, OPEN, OVER, Payload, Picture, in_drawable_words
from cogs.views.tournament_tables import player_of, winners_text

_LISTED = 10
_NAME_LENGTH = 12
_CALLED_OFF = {
    Ending.CANCELLED: message("It was cancelled."),
    Ending.TOO_FEW: message("It had fewer than two entrants."),
    Ending.NOBODY_PLAYED: message("Nobody came to play."),
    Ending.OUT_OF_REACH: message("Its messages could not be shown for a day."),
}
_ACCENTS = {Stage.SIGN_UP: OPEN, Stage.OVER: OVER}


def board_payload(board: Snapshot, contest: Contest, language: Language) -> Payload:
    view = _Board(board, contest, language)
    text = "\n".join(filter(None, view.lines()))
    if contest.winners:
        return Payload(text, BY_RESULT[1], picture=view.podium() if board.with_picture else None)
    return Payload(text, _ACCENTS.get(contest.tournament.stage, IN_PLAY), view.buttons())


class _Board:
    def __init__(self, board: Snapshot, contest: Contest, language: Language) -> None:
        self.board, self.language, self.say = board, language, language.say
        self.tournament, self.standings, self.winners = contest
        self.names = Names(map(player_of, self.standings[:_LISTED]), language)

    def lines(self) -> Iterator[str]:
        say, tournament = self.say, self.tournament
        if self.winners:
            yield "### 🏆 " + winners_text(self.winners, self.names, self.language)
            yield from self._ranked(with_rounds=False)
            yield self._prize_paid()
        elif tournament.ending:
            yield "### " + say("The tournament is off")
            again = say("`/tournament` opens another.")
            yield words.sentences(say(_CALLED_OFF[tournament.ending]), again)
        elif tournament.stage is Stage.SIGN_UP:
            yield from self._sign_up()
        elif tournament.stage is Stage.QUALIFIER:
            yield from self._qualifier()
        elif tournament.stage is Stage.COUNTING:
            yield "### " + say("Tournament: the qualifier is over")
            yield say("The last hands are being finished and counted. The final opens below.")
        else:
            yield "### " + say("Tournament: the final")
            yield from self._ranked(with_rounds=False)
            yield "-# " + words.sentences(
                say("The final has its own table. An absent finalist is played for."), self._prize()
            )

    def buttons(self) -> Rows:
        say, stage, entrants = self.say, self.tournament.stage, len(self.standings)

        def button(label: str, name: Button, *details: int, is_main: bool = False) -> ButtonSpec:
            style = ButtonStyle.success if is_main else ButtonStyle.secondary
            return ButtonSpec(label, make_id(name, self.tournament.id, *details), style)

        if stage is Stage.OVER:
            return []
        own, hosts = [], []
        if stage is not Stage.SIGN_UP:
            own.append(button(say("Play"), Button.PLAY, is_main=True))
        elif entrants < MAX_ENTRANTS:
            own.append(button(say("Enter"), Button.ENTER, is_main=True))
        if entrants:
            own.append(button(say("Withdraw"), Button.WITHDRAW, 0))
        if stage is Stage.SIGN_UP and entrants >= MIN_ENTRANTS:
            hosts.append(button(say("Start"), Button.BEGIN))
        cancel = self.language.say_as("the button that calls a tournament off", "Cancel")
        return [own, [*hosts, button(cancel, Button.CALL_OFF, 0)]]

    def podium(self) -> Picture:
        podium = self._podium(self.language)
        spoken = (f"{step.place}. {plain(step.name)}, {step.caption}" for step in podium.steps)
        alt_text = self.say("A podium: {places}.", places="; ".join(spoken))
        return Picture(in_drawable_words(podium, self._podium), alt_text)

    def _podium(self, language: Language) -> Podium:
        steps = tuple(
            Step(
                place,
                self.names.raw(player_of(stack), _NAME_LENGTH),
                language.chips(stack.chips),
                language.say("Seat {number}", number=number),
            )
            for number, (place, stack) in enumerate(self._places(), 1)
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
        yield say("It starts {when}.", when=words.when(self.board.deadline))
        if entrants := len(self.standings):
            named = [escaped(self.names.raw(player_of(s))) for s in self.standings[:_LISTED]]
            if others := entrants - len(named):
                named.append(counting("{count} other", "{count} others", others))
            yield say("Entered: {names}", names=self.language.listed(named))
        yield "-# " + say(
            "With more than four entrants, each first plays a private qualifier. The top four play "
            "the final here. Your own chips are never at stake."
        )

    def _qualifier(self) -> Iterator[str]:
        say, number = self.say, self.language.number
        yield "### " + say("Tournament: the qualifier")
        yield say(
            "Press **Play** for your own table. Time runs out {when}.",
            when=words.when(self.board.deadline),
        )
        yield from self._ranked(with_rounds=True)
        yield "-# " + say(
            "Finished: {done} of {all}. Each unplayed round counts as {least} lost. The top four "
            "play the final.",
            done=number(sum(stack.finished_at is not None for stack in self.standings)),
            all=number(len(self.standings)),
            least=self.language.chips(MIN_BET),
        )

    def _ranked(self, *, with_rounds: bool) -> Iterator[str]:
        places = enumerate(self.standings[:_LISTED], 1) if with_rounds else self._places()
        for place, stack in places:
            yield words.dotted(
                f"`#{place}` {self.names.bold(player_of(stack))}",
                self.language.chips(stack.chips),
                f"{stack.rounds}/{self.tournament.rounds}" if with_rounds else "",
            )

    def _places(self) -> Iterator[tuple[int, Stack]]:
        """In the final, equal stacks share a place."""
        for stack in self.standings:
            yield 1 + sum(other.chips > stack.chips for other in self.standings), stack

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


def entered_text(starts_at: float, language: Language) -> str:
    return language.say(
        "You are in. It starts {when}, or sooner if its opener says so. Come back here then.",
        when=words.when(starts_at),
    )


def withdrawn_text(language: Language) -> str:
    return language.say("You have withdrawn.")


def started_text(language: Language) -> str:
    return language.say("The tournament has started. Its message, above, changes in a moment.")


def cancelled_text(language: Language) -> str:
    return language.say("The tournament is cancelled.")


def one_a_channel_text(language: Language) -> str:
    return language.say("This channel already has a tournament, so here it is, on its own terms.")


def press_again_text(language: Language) -> str:
    return language.say("The tournament's message is up to date again. Press **Play** once more.")


def withdrawing_buttons(tournament_id: int, language: Language) -> discord.ui.View:
    confirmed = make_id(Button.WITHDRAW, tournament_id, 1)
    return confirmation(language.say("Withdraw"), confirmed, language)


def cancelling_buttons(tournament_id: int, language: Language) -> discord.ui.View:
    confirmed = make_id(Button.CALL_OFF, tournament_id, 1)
    return confirmation(language.say("End the tournament"), confirmed, language)
