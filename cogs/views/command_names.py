"""The one place where a message's commands get their real names.

A text names a command as `/daily`, in backticks, whatever a host has made of it. A sentence that
names one which was left out is dropped, so advice must be a sentence of its own.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

_COMMAND = re.compile(r"`/(?P<name>[a-z-]+)(?P<subcommand> [a-z]+(?=[ `]))? ?(?P<options>[^`]*)`")
_SENTENCE = re.compile(r".+?(?:[.!?](?:\s+|$)|[。！？]\s*|$)", re.DOTALL)  # noqa: RUF001


@dataclass(frozen=True)
class CommandNames:
    """What became of the commands, each under its usual name."""

    left_out: frozenset[str] = frozenset()
    renamed: Mapping[str, str] = field(default_factory=dict)
    ids: Mapping[str, int] = field(
        default_factory=dict
    )  # of those that run, such as "mydata export"

    def put_in(self, text: str) -> str:
        if "`/" not in text:
            return text
        kept = "".join(each for each in sentences_of(text) if not self._is_left_out(each))
        return _COMMAND.sub(self._write, kept.rstrip())

    def _is_left_out(self, sentence: str) -> bool:
        return any(named["name"] in self.left_out for named in _COMMAND.finditer(sentence))

    def _write(self, named: re.Match[str]) -> str:
        """Write a command as a mention if its id is known. A mention cannot hold options."""
        name, subcommand, options = named.groups("")
        real = self.renamed.get(name, name) + subcommand
        if command_id := self.ids.get(name + subcommand):
            return f"</{real}:{command_id}>" + (f" `{options}`" if options else "")
        return f"`/{real} {options}`" if options else f"`/{real}`"


def sentences_of(text: str) -> list[str]:
    return _SENTENCE.findall(text)
