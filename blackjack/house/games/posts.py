"""The messages that carry a game's buttons. The newest is live, and the rest are to be retired.

A message is noted here, in the command's own transaction, before it is sent. Whatever fails after
that, its token can tell whether it exists and what its id is.
"""

from dataclasses import dataclass, field
from math import inf

from msgspec import Struct

TOKEN_SECONDS = 14.5 * 60  # Discord allows 15 minutes
MAX_TOKENS = 3  # for each post; the newest may belong to a press that was never answered
MAX_POSTS = 50  # more than one member's commands can add at once


class Token(Struct, frozen=True):
    """A secret that can edit the message which its interaction was answered with."""

    value: str
    received_at: float

    def __repr__(self) -> str:
        return f"Token(received_at={self.received_at})"


class Post(Struct, omit_defaults=True):
    key: int  # the id of the command that asked for it, or some other id from that time
    id: int | None = None  # None until Discord has told it
    tokens: tuple[Token, ...] = ()  # newest first
    is_worn_out: bool = False  # Discord has refused it any more edits


@dataclass
class GameMessage:
    """What a game knows of its message."""

    posts: list[Post] = field(default_factory=list)  # oldest first
    reachable: bool = True  # False from a refusal until a member next presses or asks
    may_attach: bool = True
    reminder_id: int | None = None

    @property
    def id(self) -> int | None:
        return self.posts[-1].id if self.posts else None

    def expect(self, key: int, token: Token | None = None) -> None:
        """Note a message that is about to be sent."""
        self._keep([*self.posts, Post(key, tokens=(token,) if token else ())])

    def identify(self, key: int, message_id: int, is_the_answer: bool = True) -> None:
        """Give a post its id. A press may have made the same message known already.

        The command's token leads to the message only if that `is_the_answer` to it.
        """
        same = [p for p in self.posts if p.id == message_id or (p.id is None and p.key == key)]
        tokens = _newest([token for p in same if p.id or is_the_answer for token in p.tokens])
        merged = Post(same[0].key if same else message_id, message_id, tokens)
        self._keep([*(post for post in self.posts if post not in same), merged])

    def note_press(self, message_id: int, command_id: int | None, token: Token | None) -> None:
        """A press shows that its message exists, and `command_id` which command it answered."""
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
