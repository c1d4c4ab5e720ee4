"""Button ids: `bj:<name>:<number>:...`.

A table's buttons are `bj:<name>:<game>:<round>:<number>`, where the number is the action's field.
"""

import re
from collections.abc import Callable
from enum import StrEnum

from blackjack.engine.round import Move
from blackjack.house.stats.history import round_tag
from blackjack.house.tables import actions
from blackjack.house.tables.actions import Action, MakeMove, SetBet

_PREFIX = "bj"
_ID = re.compile(rf"{_PREFIX}:([a-z-]+)((?::-?[0-9]{{1,19}})*)")

_WITH_A_NUMBER: dict[str, Callable[[int], Action]] = {
    "join": actions.Join,
    "again": actions.PlayAgain,
    "half-bet": actions.HalveBet,
    "double-bet": actions.DoubleBet,
    "add-bot": actions.AddBot,
    "remove": actions.Remove,
    "close": actions.Close,
}
_ACTIONS: dict[str, Callable[..., Action]] = {
    **_WITH_A_NUMBER,
    "leave": actions.Leave,
    "sit-out": actions.SitOut,
    "bet": SetBet,
    "start": actions.Start,
    "simulate": actions.Simulate,
    "lock": actions.Lock,
    "unlock": actions.Unlock,
}
_NAMES = {action: name for name, action in _ACTIONS.items()}

ACTION_NAMES = (*Move, *_ACTIONS)

# A question's buttons name a move by its place here.
ANSWERS = tuple(Move)


class Button(StrEnum):
    """The buttons that are not an `Action`."""

    HINT = "hint"
    MORE = "more"
    SHUFFLE = "shuffle"
    CHANGE_BET = "change-bet"
    FOR_CHIPS = "for-chips"
    CHECKER = "checker"
    REVIEW = "review"
    VERIFY = "verify"
    PAGE = "page"
    RESET = "reset"
    ERASE = "erase"
    CANCEL = "cancel"
    CHALLENGE = "challenge"
    CHALLENGE_ANSWER = "challenge-answer"
    SHARE = "share"
    HABITS = "habits"
    OWN_STATS = "own-stats"
    ODDS = "odds"
    MENU = "menu"
    PRACTISE = "practise"
    PRACTICE_ANSWER = "practice-answer"
    OWN_CHART = "own-chart"
    LOG = "log"
    REWARD = "reward"
    BUY = "buy"
    IMPORT = "import"
    SETTINGS = "settings"
    ACTIVITY = "activity"
    END_SERIES = "end-series"
    BREAK = "break"
    HELP = "help"


def make_id(name: str, *numbers: int) -> str:
    return ":".join((_PREFIX, name, *map(str, numbers)))


def is_ours(custom_id: str) -> bool:
    """Whether a button or form is this extension's, of whatever release, and not its host's."""
    return custom_id.startswith(f"{_PREFIX}:")


def parse_id(custom_id: str) -> tuple[str, list[int]] | None:
    match = _ID.fullmatch(custom_id)
    return (match[1], [int(number) for number in match[2].split(":")[1:]]) if match else None


def action_id(action: Action, game_id: int, round_number: int) -> str:
    if isinstance(action, MakeMove):
        return make_id(action.move, game_id, round_number, action.decision)
    name = _NAMES[type(action)]
    (number,) = vars(action).values() if name in _WITH_A_NUMBER else (0,)
    return make_id(name, game_id, round_number, number)


def round_id(button: Button, number: int, commitment: str) -> str:
    return make_id(button, number, round_tag(commitment))


def parse_action(name: str, number: int, typed: str) -> Action:
    """The action behind one of `ACTION_NAMES`. `typed` is the text of a submitted form."""
    if name in _WITH_A_NUMBER:
        return _WITH_A_NUMBER[name](number)
    if name not in _ACTIONS:
        return MakeMove(Move(name), number)
    return SetBet(typed) if _ACTIONS[name] is SetBet else _ACTIONS[name]()
