"""The commands and presses that are answered with a game's message."""

from typing import NamedTuple

from blackjack.house.chips.notation import ENGLISH_NOTATION, Notation
from blackjack.house.live.message import LiveMessage, Token
from blackjack.house.live.refusals import PostingTooOften
from blackjack.house.live.snapshot import Snapshot
from blackjack.house.transaction import Member


class Command(NamedTuple):
    """An interaction that is to be answered with a new post."""

    member: Member
    channel_id: int
    id: int = 0
    token: Token | None = None
    may_attach: bool = True
    locale: str = ""
    server_locale: str = ""  # that of a Community server
    notation: Notation = ENGLISH_NOTATION
    is_user_install: bool = False  # only a member has installed the app here
    may_post: bool = True  # the bot can post in the channel without a token
    must_be_private: bool = False  # Discord will force the answer to be
    no_public_post_until: float | None = None  # its member has asked for too many

    @property
    def public_locale(self) -> str:
        return self.server_locale or self.locale

    def locale_of(self, message: LiveMessage) -> str:
        return self.locale if message.is_private else self.public_locale


class Opened(NamedTuple):
    """What a `Command` is answered with."""

    snapshot: Snapshot
    left_behind: Snapshot | None = None  # the last round's result, which stays on the old post
    other_came_first: bool = False  # something else was asked for, but this is under way


class Press(NamedTuple):
    member: Member
    at: float  # when it arrived, which can be well before its transaction
    game_id: int
    round_number: int
    message_id: int | None = None  # None for a press on the panel behind More
    may_attach: bool = True
    token: Token | None = None
    is_on_a_private_message: bool = False
    command_id: int | None = None  # of the command that the pressed message answered
    notation: Notation = ENGLISH_NOTATION


def note_command(message: LiveMessage, command: Command) -> None:
    """Expect the post that answers a command. A message for others keeps its opener's language."""
    if command.no_public_post_until and not message.is_private:
        raise PostingTooOften(command.no_public_post_until)
    if message.version == 0 or message.is_private:
        message.locale = command.locale_of(message)
    message.is_user_install, message.may_attach = command.is_user_install, command.may_attach
    message.expect(command.id, command.token)


def note_press(message: LiveMessage, press: Press) -> bool:
    """Keep what a press tells of the message's posts. Return whether one needs a redraw."""
    was_settled = message.reachable and message.id == press.message_id
    message.may_attach = press.may_attach
    if press.message_id and press.is_on_a_private_message:
        message.become_private()
    if press.message_id is None or press.is_on_a_private_message != message.is_private:
        message.reachable = bool(message.posts)  # worth another try
    else:
        message.note_press(press.message_id, press.command_id, press.token)
    return not was_settled
