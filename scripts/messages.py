"""`make messages`: collect every text that members read, and bring the catalogues into step.

With a language's code, such as `it`, it also starts a catalogue for that language.
"""

import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

import discord
from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po
from discord import app_commands

from cogs.commands.families import COGS
from cogs.views.catalogues import CHOICE, own_name, supported_locales

ROOT = Path(__file__).parents[1]
LOCALES = ROOT / "blackjack" / "locales"
TEMPLATE = LOCALES / "messages.pot"
COMMANDS = "cogs/commands"

_KEYWORDS = {
    "message": None,
    "gettext": None,
    "say": None,
    "say_as": ((1, "c"), 2),
    "counting": (1, 2),
    "about_chips": (1, 2),
}


def collect() -> Catalog:
    catalogue = Catalog(project="blackjack-bot")
    for file, line, text, _, context in extract_from_dir(
        ROOT / "cogs" / "views",
        keywords=_KEYWORDS,
    ):
        catalogue.add(text, locations=[(f"cogs/views/{file}", line)], context=context)
    for text, context in _of_commands():
        catalogue.add(text, locations=[(COMMANDS, 0)], context=context)
    return catalogue


def template() -> bytes:
    """Without a header or line numbers, so that it changes only when a text does."""
    saved = BytesIO()
    write_po(saved, collect(), width=100, omit_header=True, include_lineno=False)
    return saved.getvalue()


def save(catalogue: Catalog, file: Path) -> None:
    """With no more header than gettext needs, and with new entries empty."""
    texts, body = collect(), BytesIO()
    texts.creation_date = catalogue.creation_date
    catalogue.update(texts, no_fuzzy_matching=True, update_creation_date=False)
    write_po(body, catalogue, width=100, no_location=True, omit_header=True, ignore_obsolete=True)
    header = (
        f"{catalogue.header_comment}\n"
        'msgid ""\nmsgstr ""\n'
        f'"Language: {catalogue.locale}\\n"\n'
        f'"Plural-Forms: {catalogue.plural_forms}\\n"\n'
        '"Content-Type: text/plain; charset=utf-8\\n"\n\n'
    )
    file.write_bytes(header.encode() + body.getvalue())


def load(file: Path) -> Catalog:
    with file.open("rb") as source:
        return read_po(source)


def _file_name(typed: str) -> str:
    codes = {part for each in discord.Locale for part in (each.value, each.value.partition("-")[0])}
    for code in codes:
        if code.lower() == typed.lower().replace("_", "-"):
            return code.replace("-", "_")
    sys.exit(f"Discord has no language {typed!r}. It has: {', '.join(sorted(codes))}")


def _of_commands() -> Iterator[tuple[str, str | None]]:
    as_they_are = {own_name(locale) for locale in supported_locales()}
    for command in (command for cog in COGS for command in cog.__cog_app_commands__):
        yield command.description, None
        leaves = command.commands if isinstance(command, app_commands.Group) else [command]
        for leaf in leaves:
            yield leaf.description, None
            for parameter in leaf.parameters if isinstance(leaf, app_commands.Command) else ():
                yield parameter.description, None
                for name in (choice.name for choice in parameter.choices):
                    if name[0].isalpha() and name not in as_they_are:
                        yield name, CHOICE


if __name__ == "__main__":
    TEMPLATE.write_bytes(template())
    for code in map(_file_name, sys.argv[1:]):
        if not (LOCALES / f"{code}.po").exists():
            save(Catalog(code, header_comment=f"# {code}"), LOCALES / f"{code}.po")
    for each in LOCALES.glob("*.po"):
        save(load(each), each)
