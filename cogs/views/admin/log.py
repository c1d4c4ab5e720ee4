"""`/blackjack-admin log`."""

from functools import partial
from typing import get_args

from blackjack.house.admin_log import AdminAction, Entry, LogPage
from blackjack.house.refusal import AmountSetting
from blackjack.values.reward import Reward

from .. import words
from ..chips.rewards import role_text, terms_text
from ..components import page_buttons
from ..ids import Button, make_id
from ..language import Language, message
from ..names import escaped
from ..payload import OPEN, Payload

_ACTIONS = {
    AdminAction.SET: message("{admin} set {settings}"),
    AdminAction.GRANT: message("{admin} granted {member} {amount}"),
    AdminAction.TAKE: message("{admin} took {amount} from {member}"),
    AdminAction.RESET: message("{admin} reset the economy"),
    AdminAction.BAN: message("{admin} banned {member}"),
    AdminAction.UNBAN: message("{admin} unbanned {member}"),
    AdminAction.SET_BALANCE: message(
        "{admin} changed the balance of {member} from {before} to {amount}"
    ),
    AdminAction.IMPORT: message("{admin} imported a file. Balances set: {number}"),
    AdminAction.OFFER: message("{admin} offered {role}: {terms}"),
    AdminAction.WITHDRAW_OFFER: message("{admin} took {role} off offer"),
    AdminAction.PRIZE: message("{admin} set a prize of {amount}"),
    AdminAction.CANCEL: message("{admin} cancelled the tournament in {channel}"),
    AdminAction.START_SERIES: message("{admin} started a weekly tournament in {channel}"),
    AdminAction.END_SERIES: message("{admin} ended the weekly tournament in {channel}"),
    AdminAction.SERIES_UNPLAYED: message(
        "The weekly tournament in {channel} stopped: three in a row had too few players"
    ),
    AdminAction.SERIES_OUT_OF_REACH: message(
        "The weekly tournament in {channel} stopped: the bot could not post there"
    ),
    AdminAction.NIGHT_MISSED: message(
        "A weekly tournament in {channel} was skipped: the bot was offline"
    ),
    AdminAction.NIGHT_DISPLACED: message(
        "A weekly tournament in {channel} was skipped: another tournament was open there"
    ),
}


def log_payload(log: LogPage, language: Language) -> Payload:
    page = language.say("page {page}", page=language.number(log.page))
    lines = [_line(entry, language) for entry in log.entries] or [language.say("Nothing yet.")]
    text = "\n".join(("### " + words.dotted(language.say("Admins' log"), page), *lines))
    buttons = page_buttons(log.page, log.has_more, partial(make_id, Button.LOG), language)
    return Payload(text[: words.MAX_GAME_TEXT], OPEN, [buttons])


def _line(entry: Entry, language: Language) -> str:
    def name(stored: str) -> str:
        return f"**{escaped(stored)}**" if stored else language.say("A former player")

    def setting(option: str, value: object) -> str:
        if option in get_args(AmountSetting) and isinstance(value, int):
            value = language.chips(value)
        return f"`{option}:{'auto' if value == '' else value}`"

    channel = f"<#{entry.details.get('channel')}>"
    action = language.say(
        _ACTIONS[entry.action],
        admin=name(entry.actor),
        member=name(entry.subject),
        amount=words.chips(entry.details.get("amount", 0), language),
        before=language.chips(entry.details.get("before", 0)),
        terms=terms_text(
            Reward(0, entry.details.get("amount", 0), entry.details.get("days", 0)), language
        ),
        channel=channel,
        role=role_text(entry.details.get("role", 0)),
        number=language.number(entry.details.get("members", 0)),
        settings=" ".join(setting(*each) for each in entry.details.items()),
    )
    return words.dotted(f"<t:{entry.at:.0f}:f>", action)
