"""Every refusal, event and apology, held against its file in tests/snapshots."""

from typing import get_args

from msgspec.structs import replace

from blackjack.house import refusal as general
from blackjack.house.admin.imports import refusals as imports
from blackjack.house.chips import refusals as chips
from blackjack.house.learning import refusals as learning
from blackjack.house.live.refusals import PostingTooOften, RolledBack
from blackjack.house.tables import refusals as games
from blackjack.house.tables.advice import Advised, UseCommand, WaitFor
from blackjack.house.tables.events import Event, EventKind
from blackjack.house.tournaments import refusals as tournaments
from blackjack.house.tournaments.stage_table import StageEvent
from cogs.views.apologies import Apology
from cogs.views.language import ENGLISH
from cogs.views.refusals import refusal_text
from cogs.views.table.events import event_text
from cogs.views.table.names import names_at
from cogs.views.tournament.tables import StageText
from tests.support.house_driver import ANN, BO
from tests.support.snapshots import Snapshots

WITH_FIELDS = [
    *(general.SettingOutOfRange(name, 10, 10**13) for name in get_args(general.AmountSetting)),
    general.MinimumAboveMaximum(5_000, 100),
    general.TurnOutOfRange(15, 600),
    general.NoSuchPage(3),
    *(general.DeletionMidRound(50, is_found) for is_found in (True, False)),
    general.UnknownTimeZone("**Mars"),
    *(chips.BetRefused(chips.BelowMinimum(100, balance)) for balance in (10, 75)),
    *(chips.BetRefused(chips.OutsideLimits(200, 10, most)) for most in (10, 150)),
    *(chips.BetRefused(chips.AboveBalance(20_000, balance)) for balance in (10, 10_005)),
    chips.BetTooLong(32),
    *(chips.BetRefused(chips.BelowMinimum(100, 0), refill, 1) for refill in chips.Refill),
    chips.NoGiftYet(1, 1, 0, 1),
    chips.NoGiftYet(1, None, 1_000, 1),
    chips.AmountOutOfRange(10**16),
    *(chips.TakingTooMuch(balance) for balance in (10, 20)),
    *map(chips.RoleCannotBeOffered, get_args(chips.RoleProblem)),
    chips.RewardTooDear(3_000, 10),
    chips.TooManyRewards(10),
    imports.FileIsBroken(3),
    imports.FileTooLarge(250_000, 40),
    RolledBack(1),
    games.ChannelFull(200),
    *(games.CannotJoin(why) for why in ("closed", "closing", "locked", "full", "removed")),
    games.ModeTakesNoBets("solo"),
    *(games.NotHost(7, moderators_may) for moderators_may in (False, True)),
    *(Advised(games.NoHandInPlay(), wait) for wait in WaitFor),
    Advised(games.SomeoneElsesGame(), UseCommand(None)),
    Advised(games.CannotJoin("full"), UseCommand("table")),
    *(games.InsuranceAnswered(took_it) for took_it in (False, True)),
    *(games.MoveTooDear(cost, 5) for cost in (10, 1_000)),
    games.PhraseOutOfRange(100),
    learning.ChallengeCountsAsTaken(1),
    chips.OnABreak(1),
    PostingTooOften(1),
    tournaments.OutOfChips(chips.BelowMinimum(100, 0)),
    tournaments.TournamentIsFull(200),
    tournaments.TooManySeries(5),
    tournaments.SeriesComesFirst(1),
    *(tournaments.TimeIsUnclear(each, "UTC") for each in get_args(tournaments.TimeProblem)),
    tournaments.QualifierIsPlayed(12, 40),
    *(tournaments.FinalIsOverThere((1, 2, 3), place, 40) for place in (0, 12)),
]


def test_refusals():
    seen = Snapshots()
    kinds = {*general.Refusal.__subclasses__(), *games.CannotPlay.__subclasses__()}
    for kind in sorted(kinds - {games.CannotPlay}, key=lambda kind: kind.__name__):
        for refusal in [each for each in WITH_FIELDS if type(each) is kind] or [kind()]:
            seen.add(repr(refusal), refusal_text(refusal, ENGLISH))
    for apology in Apology:
        seen.add(apology.name, ENGLISH.say(apology.value))
    seen.check("refusals")


def test_events(house):
    seen, game = Snapshots(), house.table(ANN, BO)
    game = replace(game, named={1: game.seats[0], 2: game.seats[1]})
    every_kind = [Event(what, 0, who=1, by=2, amount=500) for what in (*EventKind, *StageEvent)]
    for event in (*every_kind, Event(EventKind.NOT_DEALT_IN, 0, problem=chips.Lapsed())):
        text = StageText.event_texts[event.what]
        seen.add(event.what, event_text(text, event, game, names_at(game, ENGLISH), ENGLISH))
    seen.check("events")
