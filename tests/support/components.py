"""Reading a message's components, as JSON, whether it is classic or Components V2."""

import re

BUTTON, TEXT, GALLERY, CONTAINER = 2, 10, 12, 17
MENU = 3
IS_V2 = 1 << 15


def of_type(kind, components):
    for component in components:
        if component["type"] == kind:
            yield component
        yield from of_type(kind, component.get("components", ()))


def text_in(components):
    return "\n".join(component["content"] for component in of_type(TEXT, components))


def as_typed(text):
    """The text with each tappable command as it is written where its id is not known.

    Its spaces are all plain ones.
    """
    return re.sub(
        r"</([a-z -]+):\d+>(?: `([a-z]+:[^`]*)`)?",
        lambda named: f"`/{' '.join(filter(None, named.groups()))}`",
        text.replace("\N{NO-BREAK SPACE}", " "),
    )
