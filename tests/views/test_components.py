import discord
from discord import ButtonStyle, ui

from cogs.views.components import Box, ButtonSpec, PictureSpec


def without_defaults(json):
    if isinstance(json, list):
        return [without_defaults(each) for each in json]
    if isinstance(json, dict):
        return {key: without_defaults(value) for key, value in json.items() if value is not False}
    return json


async def test_a_box_is_what_discord_py_builds_from_its_own_items():
    hit, more = ButtonSpec("Hit", "a", ButtonStyle.success), ButtonSpec("More", "b", enabled=False)
    gold = discord.Colour.gold()
    ours = Box("Dealer", gold, [[hit], [], [more]], PictureSpec("attachment://t.png", "A table"))
    theirs = ui.LayoutView().add_item(
        ui.Container(
            ui.TextDisplay("Dealer"),
            ui.MediaGallery(discord.MediaGalleryItem("attachment://t.png", description="A table")),
            ui.ActionRow(ui.Button(label="Hit", custom_id="a", style=ButtonStyle.success)),
            ui.ActionRow(ui.Button(label="More", custom_id="b", disabled=True)),
            accent_colour=gold,
        )
    )
    assert without_defaults(ours.to_components()) == without_defaults(theirs.to_components())
    assert ours.has_components_v2()
