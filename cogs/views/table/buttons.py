"""A table's buttons: at most eight, and only those that somebody can use now."""

import discord
from discord import ButtonStyle

from blackjack.engine.round import INSURANCE_MOVES, Move
from blackjack.house.chips.typed_bets import MAX_BET_LENGTH
from blackjack.house.tables import actions
from blackjack.house.tables.actions import Action, MakeMove
from blackjack.house.tables.panel import BetForm
from blackjack.house.tables.phases import Phase
from blackjack.house.tables.snapshot import RoundSnapshot, TableSnapshot
from blackjack.values.shards import NO_GUILD

from .. import words
from ..components import ButtonSpec, Rows
from ..ids import Button, action_id, make_id, round_id
from ..language import Language, message
from ..names import plain
from .names import names_at

_LABELS: dict[type[Action], str] = {
    actions.Join: message("Join"),
    actions.Leave: message("Leave"),
    actions.PlayAgain: message("Play again"),
    actions.HalveBet: message("½ bet"),
    actions.DoubleBet: message("×2 bet"),
    actions.SetBet: message("Change bet"),
    actions.SitOut: message("Sit out"),
    actions.Start: message("Start"),
    actions.Simulate: message("Simulate"),
    actions.AddBot: message("Add bot"),
    actions.Lock: message("Lock table"),
    actions.Unlock: message("Unlock table"),
    actions.Close: message("Close table"),
}
_LABELS_WITH_A_BET: dict[type[Action], str] = {
    actions.Join: message("Join ({bet})"),
    actions.HalveBet: message("½ ({bet})"),
    actions.DoubleBet: message("×2 ({bet})"),
}
_STYLES: dict[Move | type[Action], ButtonStyle] = {
    Move.HIT: ButtonStyle.success,
    Move.STAY: ButtonStyle.primary,
    Move.DECLINE: ButtonStyle.primary,
    actions.PlayAgain: ButtonStyle.success,
    actions.Start: ButtonStyle.success,
    actions.Close: ButtonStyle.danger,
}
_FIRST_ROW = (actions.PlayAgain, actions.Start, actions.Simulate, actions.AddBot)
_FIT_IN_ONE_ROW = 4


def table_buttons(table: TableSnapshot, language: Language) -> Rows:
    if table.phase is Phase.CLOSED:
        return []
    first = [
        action_button(table, a, language) for a in table.lobby_actions if isinstance(a, _FIRST_ROW)
    ]
    others = (
        a for a in (*table.lobby_actions, *table.joining_actions) if not isinstance(a, _FIRST_ROW)
    )
    second = [action_button(table, action, language) for action in others]
    if table.round and table.phase.in_play:
        first = _move_buttons(table, table.round, language)
        if first and table.options.hints:
            second.insert(0, ButtonSpec(language.say("Hint"), button_id(table, Button.HINT)))
    elif table.round and table.is_lone:
        if not (table.mode.takes_bets or table.mode.is_shared or table.guild_id == NO_GUILD):
            for_chips = make_id(Button.FOR_CHIPS, int(table.is_private))
            first.append(ButtonSpec(language.say("Play for chips"), for_chips))
        if table.mode.is_graded:
            review = round_id(Button.REVIEW, table.round.id, table.round.commitment)
            second.append(ButtonSpec(language.say("Review"), review))
    second.append(ButtonSpec(language.say("More"), button_id(table, Button.MORE)))
    is_short = table.phase.in_play and len(first + second) <= _FIT_IN_ONE_ROW
    return [first + second] if is_short else [first, second]


def action_button(table: TableSnapshot, action: Action, language: Language) -> ButtonSpec:
    custom_id = action_id(action, table.game_id, table.round_number)
    style = _STYLES.get(type(action), ButtonStyle.secondary)
    if isinstance(action, actions.SetBet):  # the button opens a form, which carries the action
        custom_id = button_id(table, Button.CHANGE_BET)
    elif isinstance(action, actions.Join) and table.phase is Phase.LOBBY:
        style = ButtonStyle.primary
    return ButtonSpec(action_label(table, action, language), custom_id, style)


def bet_modal(form: BetForm, game_id: int, language: Language) -> discord.ui.Modal:
    modal = discord.ui.Modal(
        title=language.say("Change bet"),
        custom_id=action_id(actions.SetBet(), game_id, form.round_number),
    )
    field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="bet",
        default=language.chips(form.bet),
        placeholder=language.say("100, 2.5k, 25%, half or all"),
        max_length=MAX_BET_LENGTH,
    )
    about = language.about_chips(
        "You have {chips} chip. Bets are {least} to {most}.",
        "You have {chips} chips. Bets are {least} to {most}.",
        form.balance,
        least=language.chips(form.options.min_bet),
        most=language.chips(form.options.max_bet),
    )
    heading = language.say("Play the next round for")
    modal.add_item(discord.ui.Label(text=heading, description=about, component=field))
    modal.stop()
    return modal


def _move_buttons(
    table: TableSnapshot, played: RoundSnapshot, language: Language
) -> list[ButtonSpec]:
    return [
        ButtonSpec(
            language.say(words.MOVE_LABELS[move]),
            action_id(MakeMove(move, played.decision), table.game_id, table.round_number),
            _STYLES.get(move, ButtonStyle.secondary),
        )
        for move in (*table.mode.moves, *INSURANCE_MOVES)
        if move in played.moves and not played.simulated
    ]


def action_label(table: TableSnapshot, action: Action, language: Language) -> str:
    same = next((a.bet for a in table.lobby_actions if type(a) is actions.PlayAgain), 0)
    match action:  # a bare ½ or ×2, where that is exact, lets a phone fit it beside Play again
        case actions.HalveBet(bet) if same and bet * 2 == same:
            return "½"
        case actions.DoubleBet(bet) if same and bet == same * 2:
            return "×2"
        case actions.PlayAgain() if type(action) is actions.PlayAgain and table.mode.takes_bets:
            return _bet_label(table, language)
        case actions.Join(bet) | actions.PlayAgain(bet) if bet:
            return language.say(_LABELS_WITH_A_BET[type(action)], bet=language.chips(bet))
        case actions.Remove(member_id):
            (seat,) = (seat for seat in table.seats if seat.member_id == member_id)
            return language.say("Remove {name}", name=plain(names_at(table, language).raw(seat)))
    return language.say(_LABELS[type(action)])


def _bet_label(table: TableSnapshot, language: Language) -> str:
    """Word the button for the seats that have yet to press it: Play again only if all repeat."""
    bets = {
        seat.bet for seat in table.seats if not seat.ready and seat.member_id not in table.broke
    }
    is_new = any(map(table.new_bet_of, table.roster))
    if len(bets) != 1:
        return language.say("Bet") if is_new else language.say("Play again (same bet)")
    text = message("Bet {bet}") if is_new else message("Play again ({bet})")
    return language.say(text, bet=language.chips(*bets))


def button_id(table: TableSnapshot, button: Button) -> str:
    return make_id(button, table.game_id, table.round_number, 0)
