"""What the tables of the qualifier and the final say, beyond what any casino table does."""

from functools import partial

from blackjack.house.tables.phases import Phase
from blackjack.house.tables.snapshot import TableSnapshot
from blackjack.house.tournaments.stage_table import StageDetails, StageEvent
from blackjack.house.tournaments.standings import leaders
from blackjack.house.tournaments.tournament import SECONDS_A_ROUND, Ending

from .. import words
from ..language import Language, message
from ..payload import Payload
from ..table.events import EVENT_TEXTS
from ..table.message import table_payload
from ..table.names import SHORT_NAME
from ..table.text import TableText
from .message import CALLED_OFF, player_of, winners_text

WAY_BACK = message("If the table is gone, the tournament's **Play** brings it back.")
MODE_TITLES = (message("Qualifier"), message("Final"))  # for `words.mode_title`

_MOTTO = message("TOURNAMENT CHIPS · YOUR OWN ARE SAFE")


def stage_payload(table: TableSnapshot, stage: StageDetails, language: Language) -> Payload:
    return table_payload(StageText(table, stage, language), _MOTTO)


class StageText(TableText):
    event_texts = EVENT_TEXTS | {
        StageEvent.WITHDREW: message("{who} is out of the tournament."),
        StageEvent.STAGE_IS_OVER: message("Play here is over."),
        StageEvent.DID_NOT_COME: message("{who} did not come."),
        StageEvent.STEPPED_IN: message("{who} plays as a reserve."),
    }

    def __init__(self, table: TableSnapshot, stage: StageDetails, language: Language) -> None:
        super().__init__(table, language)
        self.stage = stage
        self.stacks = [stack for _, stack in stage.standings]

    def _sitting(self) -> str:
        """Each finalist's chips, which are what a final is about."""
        if self.table.is_private or self.table.round is None:
            return ""
        chips, name = self.language.chips, partial(self.names.bold, limit=SHORT_NAME)
        stacks = (f"{name(player_of(each))} {chips(each.chips)}" for each in self.stacks)
        unplaced = [name(player_of(stack)) for place, stack in self.stage.standings if not place]
        if not (unplaced and any(stack.rounds for stack in self.stacks)):
            return words.dotted(*map(words.unbroken, stacks))
        warning = self.say(
            "{names}: to win, you must play at least half of the rounds.",
            names=self.language.listed(unplaced),
        )
        return words.dotted(*map(words.unbroken, stacks), warning)

    def _status(self) -> str:
        """Whose turn it is, which round it is, and what to do before the next."""
        table, say, ends_at = self.table, self.say, self.stage.ends_at
        if table.phase is Phase.CLOSED:
            return ""
        prompt = self._prompt(table.round) if table.round and table.phase.in_play else ""
        if not self.stage.standings:
            return prompt
        if ends_at is not None:
            clock = say(
                "Time runs out {when}.",
                when=words.when_with_limit(
                    ends_at, self.stage.rounds * SECONDS_A_ROUND, self.language
                ),
            )
        elif table.phase.in_play:
            clock = ""
        else:
            clock = say("The deal comes {when}.", when=words.deadline(table, self.language))
        return words.sentences(prompt, "" if table.round else self._welcome(), self._round(), clock)

    def _round(self) -> str:
        rounds = self.stage.rounds
        number = max(stack.rounds for stack in self.stacks) + 1
        text = message("Tournament round {number} of {all}.")
        if self.table.phase is Phase.BETWEEN:
            text = message("Next is tournament round {number} of {all}.")
        if number > rounds:
            text = message("A tie at the top brings extra round {extra}.")
        return self.say(text, number=number, all=rounds, extra=number - rounds)

    def _welcome(self) -> str:
        chips = self.language.chips(self.stacks[0].chips)
        if self.table.is_private:
            return self.say("You have {amount} tournament chips. Place your bet.", amount=chips)
        welcome = self.say("Each has {amount} tournament chips. Place your bets.", amount=chips)
        if not self.stage.has_reserves:
            return welcome
        reserves = self.say(
            "Just missed the final? Press **Play**, above, to take the seat of anyone who does "
            "not come."
        )
        return words.sentences(welcome, reserves)

    def _closing_words(self) -> str:
        say, stage = self.say, self.stage
        own = self.stacks[0] if self.table.is_private and self.stacks else None
        if stage.ending == Ending.WON and not self.table.is_private:
            return f"🏆 **{winners_text(leaders(stage.standings), self.names, self.language)}**"
        if stage.ending in CALLED_OFF:
            return say("The tournament is off, with no winner. Its message says why.")
        if own and own.finished_at is None:
            return say("This table is closed. **Play** on the tournament's message goes on.")
        if own and not own.is_out:
            return say("Your qualifier is done. See the tournament's message.")
        return say("This table is closed. See the tournament's message.")
