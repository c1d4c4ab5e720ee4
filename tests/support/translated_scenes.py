"""Playing a scene that is written in English in another language."""

from contextlib import contextmanager

import pytest
from simcord.actors import MemberActor

from cogs.runtime.demo import speaking
from cogs.views.catalogues import language_for
from cogs.views.language import ENGLISH, Language
from tests.support import simulated


@contextmanager
def translated(locale):
    """Every member speaks that language, and a scene still names buttons in English."""
    language, in_english = language_for(locale), {}
    say, say_as = Language.say, Language.say_as
    click, buttons = MemberActor.click, simulated.buttons

    def say_and_remember(self, text, /, **values):
        said = say(self, text, **values)
        if self._catalogue is language._catalogue:
            in_english.setdefault(said, set()).add(say(ENGLISH, text, **values))
        return said

    def say_as_and_remember(self, context, text):
        in_english.setdefault(said := say_as(self, context, text), set()).add(text)
        return said

    def english_buttons(message):
        shown = buttons(message).items()
        return {each: is_on for label, is_on in shown for each in in_english.get(label, [label])}

    def click_in_english(self, message, *, label):
        means_it = (each for each in buttons(message) if label in in_english.get(each, [each]))
        return click(self, message, label=next(means_it, label))

    with speaking(locale), pytest.MonkeyPatch.context() as patch:
        patch.setattr(Language, "say", say_and_remember)
        patch.setattr(Language, "say_as", say_as_and_remember)
        patch.setattr(MemberActor, "click", click_in_english)
        patch.setattr(simulated, "buttons", english_buttons)
        yield
