"""Deciding a final, and paying its winners."""

from blackjack.house.chips import bank
from blackjack.house.tournaments import storage
from blackjack.house.tournaments.standings import (
    bets_needed,
    has_played,
    leaders,
    of_final,
    own_bets,
    went_broke,
)
from blackjack.house.tournaments.tournament import MIN_ENTRANTS, Ending, Stage, wallet_of
from blackjack.house.transaction import Transaction
from blackjack.store.queries import accounts, stacks
from blackjack.store.queries.accounts import Kind
from blackjack.store.schema import AnyRow
from blackjack.values.stack import Stack

EXTRA_ROUNDS = 3  # of a final that is tied
PLAYERS_FOR_A_TROPHY = 4  # unless a moderator opened the tournament


def ending_of(finalists: list[Stack], rounds: int) -> Ending | None:
    """How a final of so many rounds ends, or None while it has more to play.

    A finalist who played and then withdrew still counts as a rival, so leaving spoils no win.
    """
    still_in = [stack for stack in finalists if not stack.is_out]
    top = leaders(of_final(still_in))
    dealt = max((stack.rounds for stack in finalists), default=0)

    def could_place(stack: Stack) -> bool:
        at_best = own_bets(stack) + rounds - dealt
        return has_played(stack) or (not stack.is_out and at_best >= bets_needed(rounds))

    goes_on = (
        dealt < rounds + (EXTRA_ROUNDS if len(top) > 1 else 0)
        and sum(not went_broke(stack) for stack in still_in) >= MIN_ENTRANTS
        and sum(map(could_place, finalists)) >= MIN_ENTRANTS
    )
    if goes_on:
        return None
    if not top or sum(map(has_played, finalists)) < MIN_ENTRANTS:
        return Ending.TOO_FEW_PLAYED
    return Ending.BROKE_TOGETHER if len(top) > 1 and went_broke(top[0]) else Ending.WON


def decide(tx: Transaction, final: str) -> Ending | None:
    """Store the ending and pay the winners, once, if the final with this wallet is over.

    The final's table calls this as it closes, so a winner is paid with the announcement.
    """
    row = storage.row_of(tx, final)
    if row.ending:
        return Ending(row.ending)
    if ending := ending_of(stacks.of_wallet(tx.db, final), row.rounds):
        storage.note_ending(tx, row.id, ending)
    if ending is Ending.WON:
        _pay(tx, row, leaders(of_final(stacks.still_in(tx.db, final))))
    return ending


def gives_a_trophy(tx: Transaction, row: AnyRow) -> bool:
    """Whether the tournament with this row is one that no pair of friends can farm."""
    qualifier, final = (wallet_of(stage, row.id) for stage in (Stage.QUALIFIER, Stage.FINAL))
    players = {
        s.account_id for s in stacks.of_wallet(tx.db, qualifier) if has_played(s, row.rounds)
    }
    players |= {s.account_id for s in stacks.of_wallet(tx.db, final) if has_played(s)}
    return row.by_moderator or len(players) >= PLAYERS_FOR_A_TROPHY


def _pay(tx: Transaction, row: AnyRow, winners: list[Stack]) -> None:
    has_trophy = gives_a_trophy(tx, row)
    for stack in winners:
        if account := bank.find_account(tx, stack.member_id or 0):
            if has_trophy:
                accounts.change(tx.db, account, trophies=account.trophies + 1)
            if share := row.prize // len(winners):
                bank.credit(tx, account, Kind.PRIZE, share)
