"""The buttons of a game's present phase: its play on the first row, its seats on the second."""

import discord
from discord import ButtonStyle

from blackjack.engine.round import INSURANCE_MOVES, Move
from blackjack.house.chips.bets import MAX_BET_LENGTH
from blackjack.house.games import actions
from blackjack.house.games.actions import Action, MakeMove
from blackjack.house.games.phases import Phase
from blackjack.house.games.prompts import BetForm
from blackjack.house.games.snapshot import RoundSnapshot, Snapshot
from cogs.views import words
from cogs.views.components import ButtonSpec, button_rows
from cogs.views.ids import Button, action_id, make_id
from cogs.views.language import Language, message
from cogs.views.names import name_of, plain

_LABELS: dict[type[Action], str] = {
    actions.Join: message("Join"),
    actions.Leave: message("Leave"),
    actions.PlayAgain: message("Play again"),
    actions.SetBet: message("Change bet"),
    actions.Start: message("Start"),
    actions.Simulate: message("Simulate"),
    actions.AddBot: message("Add bot"),
    actions.Lock: message("Lock table"),
    actions.Unlock: message("Unlock table"),
    actions.Close: message("Close table"),
}
_STYLES: dict[Move | type[Action], ButtonStyle] = {
    Move.HIT: ButtonStyle.success,
    Move.STAY: ButtonStyle.primary,
    Move.DECLINE: ButtonStyle.primary,
    actions.PlayAgain: ButtonStyle.success,
    actions.Start: ButtonStyle.success,
    actions.Close: ButtonStyle.danger,
}


def game_buttons(game: Snapshot, language: Language) -> discord.ui.View:
    if game.phase is Phase.CLOSED:
        return button_rows()
    play = [_action_button(game, action, language) for action in game.lobby_actions]
    seats = [_action_button(game, action, language) for action in game.seat_actions]
    if game.host_actions:
        seats.append(ButtonSpec(language.say("More"), _game_id(game, Button.MORE)))
    tools = []
    if game.round and game.phase.in_play:
        play = _move_buttons(game, game.round, language)
        if play and game.options.hints:
            tools.append(ButtonSpec(language.say("Hint"), _game_id(game, Button.HINT)))
    elif game.round:
        if game.mode.is_graded:
            tools.append(ButtonSpec(language.say("Review"), make_id(Button.REVIEW, game.round.id)))
        tools.append(ButtonSpec(language.say("Verify"), make_id(Button.VERIFY, game.round.id)))
    return button_rows(play, seats + tools) if seats else button_rows(play + tools)


def host_buttons(game: Snapshot, language: Language) -> discord.ui.View:
    removals = [action for action in game.host_actions if isinstance(action, actions.Remove)]
    others = [action for action in game.host_actions if action not in removals]
    return button_rows(
        *([_action_button(game, action, language) for action in row] for row in (removals, others))
    )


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


def _move_buttons(game: Snapshot, played: RoundSnapshot, language: Language) -> list[ButtonSpec]:
    if played.simulated:
        return []
    return [
        ButtonSpec(
            language.say(words.MOVE_LABELS[move]),
            action_id(MakeMove(move, played.decision), game.game_id, game.round_number),
            _STYLES.get(move, ButtonStyle.secondary),
            enabled=move in played.moves,
        )
        for move in (INSURANCE_MOVES if played.view.insuring else game.mode.moves)
    ]


def _action_button(game: Snapshot, action: Action, language: Language) -> ButtonSpec:
    button = ButtonSpec(
        _label(game, action, language),
        action_id(action, game.game_id, game.round_number),
        _STYLES.get(type(action), ButtonStyle.secondary),
    )
    match action:
        case actions.SetBet():  # the button opens a form, which then carries the action
            return button._replace(custom_id=_game_id(game, Button.CHANGE_BET))
        case actions.Join() if game.phase is Phase.LOBBY:
            return button._replace(style=ButtonStyle.primary)
        case actions.AddBot():
            return button._replace(enabled=not game.is_full)
    return button


def _label(game: Snapshot, action: Action, language: Language) -> str:
    match action:
        case actions.Join(bet) if bet:
            return language.say("Join ({bet})", bet=language.chips(bet))
        case actions.Remove(member_id):
            (seat,) = (seat for seat in game.seats if seat.member_id == member_id)
            return language.say("Remove {name}", name=plain(name_of(seat, language)))
    return language.say(_LABELS[type(action)])


def _game_id(game: Snapshot, button: Button) -> str:
    return make_id(button, game.game_id, game.round_number, 0)
