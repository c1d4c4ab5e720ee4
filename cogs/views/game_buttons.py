"""The buttons of a game's present phase: its play on the first row, its seats on the second."""

from enum import StrEnum

import discord
from discord import ButtonStyle

from blackjack.engine.chips import format_chips
from blackjack.engine.round import HIT_OR_STAY, INSURANCE_MOVES, MAX_SEATS, Mode, Move
from blackjack.house.chips.bets import MAX_BET_LENGTH
from blackjack.house.games.game import Phase
from blackjack.house.games.press import Action
from blackjack.house.games.prompts import BetForm
from blackjack.house.games.snapshot import RoundSnapshot, Snapshot
from cogs.views import words
from cogs.views.components import ButtonSpec, button_rows
from cogs.views.ids import Button, make_id
from cogs.views.names import plain

_CASINO_MOVES = (*HIT_OR_STAY, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
_STYLES: dict[StrEnum, ButtonStyle] = {
    Move.HIT: ButtonStyle.success,
    Move.STAY: ButtonStyle.primary,
    Move.DECLINE: ButtonStyle.primary,
    Action.AGAIN: ButtonStyle.success,
    Action.START: ButtonStyle.success,
    Action.CLOSE: ButtonStyle.danger,
}


def game_buttons(game: Snapshot) -> discord.ui.View:
    if game.phase is Phase.CLOSED:
        return button_rows()
    seats, tools = _seat_keys(game), []
    if game.round and game.phase is Phase.PLAYING:
        play = _move_keys(game, game.round)
        if play and game.options.hints:
            tools.append(_key(game, "Hint", Button.HINT))
    else:
        play = _between_keys(game)
        if game.round and game.mode is not Mode.TABLE:
            tools.append(ButtonSpec("Review", make_id(Button.REVIEW, game.round.id)))
        if game.round:
            tools.append(ButtonSpec("Verify", make_id(Button.VERIFY, game.round.id)))
    return button_rows(play, seats + tools) if seats else button_rows(play + tools)


def host_buttons(game: Snapshot) -> discord.ui.View:
    removals = [
        _key(game, f"Remove {plain(seat.name)}", Action.REMOVE, seat.member_id)
        for seat in game.seats
    ]
    lock = ("Unlock table", Action.UNLOCK) if game.locked else ("Lock table", Action.LOCK)
    return button_rows(removals, [_key(game, *lock), _key(game, "Close table", Action.CLOSE)])


def bet_modal(form: BetForm, game_id: int) -> discord.ui.Modal:
    modal = discord.ui.Modal(
        title="Change bet", custom_id=make_id(Action.BET, game_id, form.round_number, 0)
    )
    limits = f"{format_chips(form.options.min_bet)} to {format_chips(form.options.max_bet)}"
    field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="bet",
        default=format_chips(form.bet),
        placeholder="100, 2.5k, 25%, half or all",
        max_length=MAX_BET_LENGTH,
    )
    about = f"You have {words.chips(form.balance)}. Bets are {limits}."
    modal.add_item(
        discord.ui.Label(text="Play the next round for", description=about, component=field)
    )
    modal.stop()
    return modal


def _move_keys(game: Snapshot, played: RoundSnapshot) -> list[ButtonSpec]:
    if played.simulated:
        return []
    moves = _CASINO_MOVES if game.mode is Mode.CASINO else HIT_OR_STAY
    return [
        _key(game, words.MOVE_LABELS[move], move, played.decision, enabled=move in played.moves)
        for move in (INSURANCE_MOVES if played.view.insuring else moves)
    ]


def _between_keys(game: Snapshot) -> list[ButtonSpec]:
    keys = [_key(game, "Play again", Action.AGAIN)] if game.round else []
    if game.mode is Mode.CASINO:
        keys.append(_key(game, "Change bet", Button.CHANGE_BET))
    elif game.mode is Mode.TABLE:
        bots = sum(seat.is_bot for seat in game.seats)
        keys = keys or [_key(game, "Start", Action.START)]
        keys.append(_key(game, "Simulate", Action.SIMULATE))
        keys.append(
            _key(game, "Add bot", Action.ADD_BOT, bots, enabled=len(game.seats) < MAX_SEATS)
        )
    return keys


def _seat_keys(game: Snapshot) -> list[ButtonSpec]:
    if game.mode is Mode.SOLO:
        return []
    join = _key(game, "Join", Action.JOIN)
    if game.mode is Mode.CASINO:
        bet = game.options.min_bet
        join = _key(game, f"Join ({format_chips(bet)})", Action.JOIN, bet)
    if game.phase is Phase.LOBBY:
        join = join._replace(style=ButtonStyle.primary)
    return [join, _key(game, "Leave", Action.LEAVE), _key(game, "More", Button.MORE)]


def _key(
    game: Snapshot, label: str, name: StrEnum, detail: int = 0, *, enabled: bool = True
) -> ButtonSpec:
    custom_id = make_id(name, game.game_id, game.round_number, detail)
    return ButtonSpec(label, custom_id, _STYLES.get(name, ButtonStyle.secondary), enabled)
