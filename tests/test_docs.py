import re
from pathlib import Path

import pytest

from blackjack.settings import FAMILIES
from blackjack.settings.sources import EXTENSION_NAMES

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def anchors(page):
    titles = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.stem)
def test_every_link_leads_somewhere(page):
    text = page.read_text(encoding="utf-8")
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_extensions_page_has_its_settings_and_families():
    manual = (ROOT / "docs/extension.md").read_text(encoding="utf-8")
    assert set(re.findall(r"BLACKJACK_\w+", manual)) == set(EXTENSION_NAMES)
    for family, commands in FAMILIES.items():
        assert f"| `{family}` | {', '.join(f'`/{each}`' for each in commands)} |" in manual
