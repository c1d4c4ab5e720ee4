"""Install the wheel, and the git repository, in clean venvs. Play with each, and in a host."""

import asyncio
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from tests.support.fake_members import FakeMember
from tests.support.host import play_beside_the_hosts_own, write_host
from tests.support.process import ROOT, BotProcess, eventually
from tests.support.standin import stand_in

_IS_TYPED = (
    "import blackjack, importlib.resources as r; r.files(blackjack).joinpath('py.typed').open()"
)


def run(folder: Path, *command: str | Path) -> str:
    return subprocess.check_output(command, cwd=folder, text=True, input="stay\n")


async def deal_a_hand(folder: Path, scripts: Path) -> None:
    command = (scripts / "python", scripts / "blackjack-bot")
    async with stand_in() as discord, BotProcess(discord, folder, command):
        member = FakeMember(discord, 1)
        message = (await member.slash("blackjack")).message
        assert message.attachments, "no picture: is the font in the wheel?"
        hint = (await member.press(message, "Hint")).message
        await eventually(lambda: "chance to win" in hint.content)
        assert "Dealer" in (await member.press(message, "Stay")).content
        german = await FakeMember(discord, 2, locale="de").slash("help")
        assert "How to play" not in german.content, "are the catalogues in the wheel?"


async def play_in_a_host(folder: Path, scripts: Path) -> None:
    command = (scripts / "python", write_host(folder))
    async with stand_in() as discord, BotProcess(discord, folder, command):
        await play_beside_the_hosts_own(discord)


def check(folder: Path, source: str) -> None:
    folder.mkdir()
    scripts = folder / "venv" / "bin"
    run(folder, sys.executable, "-m", "venv", "venv")
    run(folder, scripts / "pip", "install", "--quiet", "-c", ROOT / "requirements.txt", source)
    run(folder, scripts / "python", "-c", _IS_TYPED)
    assert "The dealer draws" in run(folder, scripts / "blackjack", "solo")
    asyncio.run(deal_a_hand(folder, scripts))
    assert "1 rounds: the books balance" in run(folder, scripts / "blackjack", "audit")
    (folder / "host").mkdir()
    asyncio.run(play_in_a_host(folder / "host", scripts))
    print(f"Installed {source}, and dealt a hand alone and in a host.")


def main(folder: Path) -> None:
    run(ROOT, sys.executable, "-m", "build", "--quiet", "--outdir", folder)
    (wheel,) = folder.glob("*.whl")
    tops = {name.partition("/")[0] for name in ZipFile(wheel).namelist()}
    assert {top for top in tops if not top.endswith(".dist-info")} == {"blackjack"}, tops
    check(folder / "wheel", str(wheel))
    check(folder / "git", f"git+{ROOT.as_uri()}")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
