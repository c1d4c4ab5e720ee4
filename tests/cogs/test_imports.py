from tests.support.simulated import buttons

A, B = 215_432_109_876_543_211, 1_015_432_109_876_543_219


async def preview(server, text, **options):
    file = ("balances.csv", text.encode())
    return await server.say(server.admin, "blackjack-admin import", file=file, **options)


async def balance(server, **options):
    answer = await server.say(server.admin, "blackjack-admin balance", member=server.ann, **options)
    return answer.content


async def test_a_file_is_shown_and_then_imported(server):
    rows = f"id,balance\n{server.ann.id},7000\n{A},3000\n2.00000E+17,5\n"
    shown = await preview(server, rows, scale=10)
    for line in ("I read 2 balances", "Total: 1,000 chips", "Row 4 · 2\\.00000E+17 · a spread"):
        assert line in shown.content
    assert await balance(server) == "**Ann** has no chips here yet."
    done = (await server.admin.click(shown, label="Import")).response
    assert done.content.startswith("Imported 2 balances.")
    assert await balance(server) == "**Ann** has 700 chips."
    assert await balance(server, set_to=0) == "**Ann** has 0 chips."


async def test_many_unusable_rows_come_as_a_file_and_none_is_imported(server):
    shown = await preview(server, "id,balance\n" + f"{B},@everyone\n" * 40)
    assert "40 rows are left out" in shown.content
    assert "@everyone" not in shown.content
    assert buttons(shown) == {}
    assert (await shown.message.attachments[0].read()).count(b"this is not a number") == 40
