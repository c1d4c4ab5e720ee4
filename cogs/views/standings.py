"""Balances, stats, leaderboards and history."""

import discord

from blackjack.engine.chips import format_chips
from blackjack.engine.round import Mode
from blackjack.engine.view import HandView, Outcome
from blackjack.house.chips.bank import Gift
from blackjack.house.stats.standings import Leaderboard, Ranking, Standing
from blackjack.store.accounts import Account, Kind
from blackjack.store.guilds import NO_GUILD
from blackjack.store.rounds import Play
from blackjack.store.stats import Totals
from cogs.views import words
from cogs.views.coaching import amount
from cogs.views.components import ButtonSpec, button_rows
from cogs.views.ids import Button, make_id
from cogs.views.names import escaped

# Page buttons name a ranking by its place here, so only add at the end.
RANKING_TITLES = {
    Ranking.BALANCE: "balance",
    Ranking.NET: "net winnings",
    Ranking.PEAK: "peak",
    Ranking.WINS: "wins",
}


def balance_text(account: Account) -> str:
    in_play = f", and {format_chips(account.in_play)} in play" if account.in_play else ""
    return f"You have **{words.chips(account.balance)}** free to bet{in_play}."


def gift_text(gift: Gift) -> str:
    streak = gift.account.streak
    if gift.kind is Kind.RESCUE:
        got, more = (
            f"You were short of the minimum bet, so here are **{words.chips(gift.amount)}**.",
            "another rescue",
        )
    else:
        got, more = f"Here are today's **{words.chips(gift.amount)}**", "more"
        got += f", for a streak of {streak} days." if streak > 1 else "."
    return (
        f"{got}{words.capped(gift.capped)} You now have {words.chips(gift.account.balance)}.\n"
        f"-# You can take {more} {words.when(gift.next_at)}."
    )


def stats_text(name: str, found: tuple[Account, dict[str, Totals]] | None) -> str:
    if found is None or not found[1]:
        return f"**{escaped(name)}** has no rounds on record here. `/blackjack` deals one."
    account, by_mode = found
    lines = [f"### Stats for {escaped(name)}"]
    if account.guild_id != NO_GUILD:
        lines.append(
            f"{words.chips(account.balance)} · peak {format_chips(account.peak)} · "
            f"net winnings {format_chips(account.net, signed=True)}"
        )
    for mode in Mode:
        lines += _mode_lines(mode, by_mode.get(mode, Totals()))
    if any(totals.expected for totals in by_mode.values()):
        lines.append(
            "-# Play is what mistakes cost on average. Luck is what the cards did besides."
        )
    return "\n".join(lines)


def leaderboard_text(board: Leaderboard, by: Ranking) -> str:
    def line(standing: Standing) -> str:
        score = format_chips(standing.score, signed=by is Ranking.NET)
        score = words.counted(standing.score, "win") if by is Ranking.WINS else score
        return f"`#{standing.rank:,}` **{escaped(standing.name)}** · {score}"

    lines = [f"### Leaderboard by {RANKING_TITLES[by]} · page {board.page:,}"]
    lines += map(line, board.standings)
    lines.append(f"You: {line(board.own)}" if board.own else "You are not on it yet: try `/daily`.")
    return "\n".join(lines)


def page_buttons(board: Leaderboard, by: Ranking, member_id: int) -> discord.ui.View:
    def key(label: str, page: int, enabled: bool) -> ButtonSpec:
        custom_id = make_id(Button.PAGE, member_id, list(RANKING_TITLES).index(by), page)
        return ButtonSpec(label, custom_id, enabled=enabled)

    if board.page == 1 and not board.has_more:
        return button_rows()
    return button_rows(
        [
            key("Previous", board.page - 1, board.page > 1),
            key("Next", board.page + 1, board.has_more),
        ]
    )


def history_text(name: str, plays: list[Play]) -> str:
    if not plays:
        return f"**{escaped(name)}** has no rounds on record here. `/blackjack` deals one."
    return "\n".join((f"### Recent rounds of {escaped(name)}", *map(_history_line, plays)))


def history_buttons(plays: list[Play]) -> discord.ui.View:
    keys = [ButtonSpec(f"Verify {p.round_id:,}", make_id(Button.VERIFY, p.round_id)) for p in plays]
    return button_rows(keys[:5], keys[5:])


def _mode_lines(mode: Mode, totals: Totals) -> list[str]:
    if not totals.rounds:
        return [f"**{mode.title()}** · no rounds yet"]
    line = (
        f"**{mode.title()}** · {words.counted(totals.rounds, 'round')} · {totals.wins:,} won, "
        f"{totals.draws:,} {'tied' if mode is Mode.TABLE else 'pushed'}, {totals.losses:,} lost"
    )
    lines = [line + f" · {words.counted(totals.blackjacks, 'blackjack')}" * bool(totals.blackjacks)]
    if totals.decisions:
        lines.append(
            f"↳ Accuracy **{totals.best_decisions / totals.decisions:.1%}**: the best move in "
            f"{totals.best_decisions:,} of {words.counted(totals.decisions, 'decision')}"
        )
    if totals.expected:
        parts = {"luck": totals.luck, "play": 0 - totals.mistakes, "house edge": totals.expected}
        split = ", ".join(f"{name} {amount(v, mode).split()[0]}" for name, v in parts.items())
        lines.append(f"↳ Result **{amount(totals.result, mode)}**: {split}")
    return lines


def _history_line(play: Play) -> str:
    game = play.record.replay()
    view, result = game.view(), game.results()[play.seat]
    hands = view.seats[play.seat].hands
    shown = words.cards(hands[0].cards) + " " if len(hands) == 1 else ""
    shown += " / ".join(_final(hand) for hand in hands)
    if view.dealer and view.dealer.cards:
        shown += f" against {_final(view.dealer)}"
    shown += ", insured" * bool(view.seats[play.seat].insurance)
    if play.record.steps and all(step.idle for step in play.record.steps):
        shown += ", simulated or idle"
    outcome = {1: "won", 0: "tie" if play.record.mode is Mode.TABLE else "push", -1: "lost"}[
        result.sign
    ]
    if result.returned != result.staked:
        outcome += f" {format_chips(abs(result.returned - result.staked))}"
    return (
        f"`{play.round_id:,}` {play.record.mode.title()} · {shown} · **{outcome}** · "
        f"{words.when(play.ended_at)}"
    )


def _final(hand: HandView) -> str:
    return "blackjack" if hand.outcome is Outcome.BLACKJACK else str(hand.total)
