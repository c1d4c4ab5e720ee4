"""`mode:casino`."""

from blackjack.engine.round import HIT_OR_STAY, Mode, Move
from blackjack.engine.rules import Rules
from blackjack.house.chips import bank, exclusions
from blackjack.house.chips.refusals import BetProblem, Lapsed, Withdrawn
from blackjack.house.chips.typed_bets import bet_problem
from blackjack.house.tables import bets, seats
from blackjack.house.tables.actions import Action, DoubleBet, HalveBet, PlayAgain, SetBet, SitOut
from blackjack.house.tables.events import EventKind
from blackjack.house.tables.players import Seat
from blackjack.house.tables.table import Stake, Table, TableMode
from blackjack.house.transaction import Transaction

BET_LAPSES_SECONDS = 600
SIT_OUTS_ALLOWED = 5  # deals in a row, for a member who has pressed Sit out


class CasinoMode(TableMode):
    """Members against the dealer, for chips. Those who are ready and can pay are dealt in."""

    name = "casino"
    engine = Mode.CASINO
    moves = (*HIT_OR_STAY, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
    takes_bets = True
    uses_server_chips = True

    def lobby_actions(self, table: Table) -> list[Action]:
        if _nobody_can_bet(table):
            return []
        rebets = (PlayAgain(), HalveBet(), DoubleBet()) if table.round else (PlayAgain(),)
        offered: list[Action] = [each for rebet in rebets if (each := bets.offer(table, rebet))]
        offered.append(SetBet())
        if len(table.seats) > 1 and not all(seat.sitting_out for seat in table.seats):
            offered.append(SitOut())
        return offered

    def joining_actions(self, table: Table) -> list[Action]:
        is_stalled = table.phase.can_deal and _nobody_can_bet(table)
        return [] if is_stalled else super().joining_actions(table)

    def accepts(self, table: Table, action: Action) -> bool:
        return isinstance(action, PlayAgain) or super().accepts(table, action)

    def rules(self, table: Table) -> Rules:
        return table.options.rules

    def stakes(self, tx: Transaction, table: Table) -> list[Stake]:
        playing = []
        for seat in table.seats:
            if seat.ready and (problem := _problem(tx, table, seat)):
                table.announce(tx, EventKind.NOT_DEALT_IN, seat.member, problem=problem)
            elif seat.ready:
                playing.append(seat)
            seat.ready = False
        if playing:
            _count_absences(tx, table, playing)
        return [Stake(seat, seat.bet) for seat in playing]


def _nobody_can_bet(table: Table) -> bool:
    return all(map(table.is_broke, table.seats))


def _problem(tx: Transaction, table: Table, seat: Seat) -> BetProblem | None:
    if tx.now - seat.ready_since > BET_LAPSES_SECONDS:
        return Lapsed()
    if exclusions.is_on_a_break(tx, bank.account_as_named(tx, seat.member)):
        return Withdrawn()
    return bet_problem(seat.bet, table.wallet.balance(seat.member), table.options)


def _count_absences(tx: Transaction, table: Table, playing: list[Seat]) -> None:
    for seat in list(table.seats):
        seat.sat_out = 0 if seat in playing else seat.sat_out + 1
        allowed = SIT_OUTS_ALLOWED if seat.sitting_out else seats.MISSES_ALLOWED
        if seat.sat_out >= allowed:
            table.announce(tx, EventKind.SAT_OUT_TOO_OFTEN, seat.member)
            seats.free_seat(tx, table, seat)
        elif seat.sat_out == allowed - 1:
            table.announce(tx, EventKind.ONE_DEAL_FROM_LOSING_SEAT, seat.member)
