"""Every scene in a language that has no Latin letters, where any English stands out."""

import re
from gettext import NullTranslations

import pytest

from cogs.delivery import drawing
from cogs.views import catalogues, notation
from tests.support.scenes import SCENES
from tests.support.snapshots import Snapshots
from tests.support.translated_scenes import translated

_CYRILLIC = {ord("A") + n: 0x410 + n for n in range(26)} | {
    ord("a") + n: 0x430 + n for n in range(26)
}
_NOT_WORDS = re.compile(
    r"```.*?```|`[^`]*`|<[^>]*>| \| \w+ \| bj:[^\]]*|^====[^\n]*|^\((private|accent)[^\n]*"
    r"|^file \S+( None)?|\b(Ann|Bo|Cy|Di|Ed|Admin|VIP|Coins|UTC|Europe/Berlin|Dh|Ds|Rh)\b",
    re.MULTILINE | re.DOTALL,
)


class Pseudo(NullTranslations):
    def gettext(self, text):
        return re.sub(
            r"{\w+}|(\w+)", lambda word: word[0].translate(_CYRILLIC) if word[1] else word[0], text
        )

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)

    def pgettext(self, context, text):
        return self.gettext(text)


@pytest.fixture(autouse=True)
def _forget_the_pseudo_words():
    yield
    notation.time_words.cache_clear()
    notation.notation_of.cache_clear()


@pytest.mark.parametrize("name", SCENES)
async def test_no_english_bypasses_the_catalogue(server, stack, name, monkeypatch):
    pseudo, seen = catalogues.language_for("ru"), Snapshots()
    monkeypatch.setattr(pseudo, "_catalogue", Pseudo())
    monkeypatch.setattr(pseudo, "_translate", Pseudo().gettext)

    def note_words(scene):
        seen.add("a picture", " ".join(scene.words()))
        return b"not drawn"

    async def record(title, shown):
        if isinstance(shown, str):  # a form, as JSON
            shown = " ".join(
                re.findall(r'"(?:title|label|placeholder|description)": "(.*)"', shown)
            )
            shown = shown.encode().decode("unicode_escape")
        seen.add(title, shown)

    monkeypatch.setattr(drawing, "_render", note_words)
    with translated("ru"):
        await SCENES[name](server, stack, record)
    assert re.findall(r"[A-Za-z]{2,}", _NOT_WORDS.sub("", seen.text)) == []
    assert len(re.findall(r"[\u0410-\u044f]", seen.text)) > 300
