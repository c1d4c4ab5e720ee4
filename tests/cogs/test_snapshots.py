"""Each kind of message, held against its file in tests/snapshots."""

import pytest

from tests.support.scenes import SCENES
from tests.support.snapshots import Snapshots


@pytest.mark.parametrize("name", SCENES)
async def test_scene(server, stack, name):
    seen = Snapshots()

    async def record(title, shown):
        seen.add(title, shown)

    await SCENES[name](server, stack, record)
    seen.check(name)


async def test_command_list(server):
    def describe(name, entry):
        choices = [f"{each['name']}={each['value']}" for each in entry.get("choices", ())]
        yield " ".join((f"{name}:", entry["description"], *choices))
        for option in entry.get("options", ()):
            yield from describe(f"{name} {option['name']}", option)

    seen, tree = Snapshots(), server.env.bot.tree
    for command in tree.get_commands():
        seen.add(command.name, "\n".join(describe(f"/{command.name}", command.to_dict(tree))))
    seen.check("command-list")
