"""A game's live message: where it is, who sees it, and its clock.

A game can be posted many times. Its newest post is live, and the others are to be retired. A post
is noted in its command's own transaction, before it is sent. Whatever fails after that, its token
can tell whether it exists and what its id is.
"""

import secrets
from dataclasses import dataclass, field
from math import inf

from msgspec import Struct

from blackjack.house.live.clock import PAUSE_SECONDS, Allowance, Clock, Wait
from blackjack.store.queries.games import Status

TOKEN_SECONDS = 14.5 * 60  # Discord allows 15 minutes
MAX_TOKENS = 3  # for each post; the newest may belong to a press that was never answered
MAX_POSTS = 50  # more than one member's commands can add at once

_CLOSED = Allowance(Wait("closing words"), PAUSE_SECONDS)


class Token(Struct, frozen=True):
    """A secret that can edit the message which its interaction was answered with."""

    value: str
    received_at: float

    def __repr__(self) -> str:
        return f"Token(received_at={self.received_at})"


class Post(Struct, omit_defaults=True):
    """One Discord message that carries the game."""

    key: int  # the id of the command that asked for it, or some other id from that time
    id: int | None = None  # None until Discord has told it
    tokens: tuple[Token, ...] = ()  # newest first
    is_worn_out: bool = False  # Discord has refused it any more edits


def new_id() -> int:
    """A game's id. It is random, so that no button from before a restore can name a new game."""
    return secrets.randbits(62)


@dataclass
class LiveMessage:
    channel_id: int
    mode: str  # what kind of game it shows
    game_id: int = field(default_factory=new_id)
    status: Status = Status.OPEN
    version: int = 0  # counts the changes that it is to show
    clock: Clock = field(default_factory=Clock)
    posts: list[Post] = field(default_factory=list)  # oldest first
    reachable: bool = True  # False from a refusal until a member next presses or asks
    locale: str = ""  # its opener's, as Discord names it
    is_private: bool = False  # only its one member sees it
    was_made_private: bool = False  # as Discord would not show it in public
    is_user_install: bool = False  # in a channel where only a member has installed the app
    has_one_player: bool = False
    may_attach: bool = True
    reminder_id: int | None = None

    @property
    def id(self) -> int | None:
        """The live post's id, once Discord has told it."""
        return self.posts[-1].id if self.posts else None

    @property
    def has_channel(self) -> bool:
        """Whether it can be reached other than by a token."""
        return not (self.is_private or self.is_user_install)

    def wait_for(self, allowance: Allowance, now: float) -> None:
        """Set the clock for the version that is about to be saved."""
        self.status = Status.OPEN
        self.clock.follow(allowance, now, self.version + 1)

    def close(self, now: float) -> None:
        """Make the version that is about to be saved the last. The game goes once that is shown."""
        self.wait_for(_CLOSED, now)
        self.status = Status.CLOSED

    def become_private(self) -> bool:
        """Make a one-player user-install game private. Return whether it is private."""
        if self.is_user_install and self.has_one_player and not self.is_private:
            self.is_private = self.was_made_private = True
        return self.is_private

    def expect(self, key: int, token: Token | None = None) -> None:
        """Note a post that is about to be sent."""
        self._keep([*self.posts, Post(key, tokens=(token,) if token else ())])

    def move_down(self) -> None:
        """Ask for a new post through the channel, at its bottom."""
        self.expect((self.id or self.version) + 1)

    def identify(self, key: int, message_id: int, is_the_answer: bool = True) -> None:
        """Give a post its id. A press may have made the same message known already.

        The command's token leads to the message only if that `is_the_answer` to it.
        """
        same = [p for p in self.posts if p.id == message_id or (p.id is None and p.key == key)]
        tokens = _newest([token for p in same if p.id or is_the_answer for token in p.tokens])
        merged = Post(same[0].key if same else message_id, message_id, tokens)
        self._keep([*(post for post in self.posts if post not in same), merged])

    def note_press(self, message_id: int, command_id: int | None, token: Token | None) -> None:
        """Note that a pressed post exists, which command it answered, and the press's token."""
        self.identify(command_id or message_id, message_id)
        for post in self.posts:
            if token and post.id == message_id:
                post.tokens = _newest([token, *post.tokens])

    def forget(self, key: int) -> None:
        self._keep([post for post in self.posts if post.key != key])

    def drop_expired_tokens(self, now: float) -> None:
        for post in self.posts:
            post.tokens = tuple(t for t in post.tokens if now - t.received_at < TOKEN_SECONDS)

    def _keep(self, posts: list[Post]) -> None:
        self.posts = sorted(posts, key=lambda post: (post.id or inf, post.key))[-MAX_POSTS:]
        self.reachable = bool(self.posts)


def _newest(tokens: list[Token]) -> tuple[Token, ...]:
    return tuple(sorted(tokens, key=lambda token: -token.received_at)[:MAX_TOKENS])
