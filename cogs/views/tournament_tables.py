"""What a qualifier's table and the final say, beyond what any casino table does."""

from blackjack.house.games.game import ERASED_ID, Entrant
from blackjack.house.games.phases import Phase
from blackjack.house.games.snapshot import Snapshot
from blackjack.house.games.tournament import Contest
from blackjack.values.stack import Stack
from cogs.views import words
from cogs.views.language import Language, message
from cogs.views.names import Names, escaped


def player_of(stack: Stack) -> Entrant:
    return Entrant(stack.member_id or ERASED_ID, stack.name)


def winners_text(winners: list[Stack], names: Names, language: Language) -> str:
    named = language.listed(escaped(names.raw(player_of(stack))) for stack in winners)
    if len(winners) > 1:
        return language.say("{names} share the tournament", names=named)
    return language.say("{name} wins the tournament", name=named)


def summoned(game: Snapshot) -> tuple[int, ...]:
    """The finalists, while the final waits for its first deal."""
    is_gathering = game.contest and game.phase is Phase.LOBBY and not game.is_private
    return tuple(seat.member_id for seat in game.seats) if is_gathering else ()


def status(game: Snapshot, contest: Contest, language: Language) -> str:
    """Which round it is, and what to do before the next."""
    say, rounds = language.say, contest.tournament.rounds
    if game.phase is Phase.CLOSED or not contest.standings:
        return ""
    number = max(stack.rounds for stack in contest.standings) + 1
    text = message("Tournament round {number} of {all}.")
    if game.phase is Phase.BETWEEN:
        text = message("Next is tournament round {number} of {all}.")
    if number > rounds:
        text = message("A tie at the top brings extra round {extra}.")
    step = say(text, number=number, all=rounds, extra=number - rounds)
    if game.is_private:
        clock = say("Time runs out {when}.", when=words.when(contest.tournament.ends_at))
    else:
        clock = say("The deal comes {when}.", when=words.when(game.deadline))
    if game.phase.in_play:
        return words.sentences(step, clock if game.is_private else "")
    if game.round:
        return words.sentences(step, clock)
    chips = language.chips(contest.standings[0].chips)
    if game.is_private:
        call = say("You have {amount} tournament chips. Place your bet.", amount=chips)
    else:
        call = say(
            "{names}, the final is yours, with {amount} tournament chips each. Place your bets.",
            names=language.listed(f"<@{member_id}>" for member_id in summoned(game)),
            amount=chips,
        )
    return words.sentences(call, step, clock)


def closing_words(game: Snapshot, contest: Contest, names: Names, language: Language) -> str:
    if contest.winners:
        return f"🏆 **{winners_text(contest.winners, names, language)}**"
    if game.is_private and contest.standings and contest.standings[0].finished_at is None:
        return language.say("This table is closed. **Play** on the tournament's message goes on.")
    if game.is_private and contest.standings and not contest.standings[0].is_out:
        return language.say("Your qualifier is done. The tournament's message has the standings.")
    return language.say("This table is closed. See the tournament's message.")
