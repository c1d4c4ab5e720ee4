"""Members of the demo who play by themselves, so that one person can try a whole tournament.

They know only what is on their screen, as anyone would.
"""

import re
from collections import deque
from collections.abc import Iterator
from random import Random
from typing import Any

import discord
import simcord

from blackjack.engine.round import DEALER_STAYS_AT
from blackjack.house.tournaments.actions import TournamentAction

from ..views.ids import parse_id

NAMES = ("Robo Fox", "Robo Owl", "Robo Elk", "Robo Yak")

_SECONDS_BETWEEN_PRESSES = 1.0  # of one rival


class Rivals:
    def __init__(self, env: simcord.Env, guild: Any, channel: Any) -> None:
        self._env, self._channel, self._random = env, channel, Random()
        self._members = deque(guild.add_member(env.create_user(name)) for name in NAMES)
        self._done: set[tuple[int, str]] = set()  # each rival's presses that need no repeat
        self._pressed_at: dict[int, float] = {}

    async def act(self) -> None:
        """One press by the next rival, if they have one to make."""
        self._members.rotate()
        rival, now = self._members[0], self._env.now().timestamp()
        if now - self._pressed_at.get(rival.id, 0) < _SECONDS_BETWEEN_PRESSES:
            return
        for message in reversed(self._channel.history(viewer=rival)[-20:]):
            if custom_id := self._choose(rival, message):
                self._pressed_at[rival.id] = now
                await rival.click(message, custom_id=custom_id)
                return

    def _choose(self, rival: Any, message: discord.Message) -> str | None:
        parts = list(_parts(message.components))
        text = "\n".join(part.content for part in parts if isinstance(part, discord.TextDisplay))
        ids = (part.custom_id or "" for part in parts if isinstance(part, discord.Button))
        buttons = {(parse_id(each) or ("",))[0]: each for each in ids}
        if once := buttons.get(TournamentAction.ENTER) or buttons.get(TournamentAction.PLAY):
            is_the_final = (
                TournamentAction.PLAY in buttons and "/" not in text
            )  # no rounds are listed then
            if is_the_final or (rival.id, once) in self._done:
                return None
            self._done.add((rival.id, once))
            return once
        line = re.search(rf"(?m)^(▶ )?\*\*{rival.name}\*\*(?: `.*?` \*\*\D*(\d*))?", text)
        if line is None:
            return None
        if "stay" in buttons or "no-insurance" in buttons:
            if not (line[1] or message.flags.ephemeral):
                return None
            move = "hit" if int(line[2] or DEALER_STAYS_AT) < DEALER_STAYS_AT else "stay"
            return buttons.get("no-insurance") or buttons[move]
        bets = [buttons[name] for name in ("double-bet", "again") if name in buttons]
        bet = self._random.choice(bets) if bets else buttons.get("join")
        turn = (rival.id, ":".join((bet or "").split(":")[2:4]))  # its game and round
        if bet is None or turn in self._done:
            return None
        self._done.add(turn)
        return bet


def _parts(components: Any) -> Iterator[Any]:
    for component in components:
        yield component
        yield from _parts(getattr(component, "children", ()))
