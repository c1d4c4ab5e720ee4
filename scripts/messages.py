"""`make messages`: collect every text that members read into the translators' template."""

from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

ROOT = Path(__file__).parents[1]
TEMPLATE = ROOT / "blackjack" / "locales" / "messages.pot"

_KEYWORDS = {
    "message": None,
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
    return catalogue


def template() -> bytes:
    """Without a header or line numbers, so that it changes only when a text does."""
    saved = BytesIO()
    write_po(saved, collect(), width=100, omit_header=True, include_lineno=False)
    return saved.getvalue()


if __name__ == "__main__":
    TEMPLATE.write_bytes(template())
