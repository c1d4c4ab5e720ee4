import asyncio
import hashlib
import shutil
import signal
import sqlite3
import ssl
import subprocess
import sys

import aiohttp
import discord as discord_py
import pytest
from sqlalchemy import make_url

from blackjack.cli import main
from blackjack.cli.check import check
from blackjack.errors import UnusableDatabaseError
from blackjack.house.operating.upgrade import upgrade
from blackjack.settings import Settings
from blackjack.settings.sources import SettingsError
from blackjack.store.database import Database
from blackjack.store.migrate import REVISIONS
from blackjack.version import __version__
from cogs.runtime import login
from cogs.runtime import main as runtime
from tests.support.databases import sql
from tests.support.fake_members import GUILDS, MANAGE_SERVER, FakeMember
from tests.support.process import ROOT, BotProcess, eventually, free_port
from tests.support.standin import TOKEN, stand_in


async def fails(discord, folder, **settings):
    bot = BotProcess(discord, folder, **settings)
    bot.spawn()
    code = await bot.exit_code()
    (line,) = (
        line for line in bot.log.splitlines() if "database" not in line or " cogs." not in line
    )
    return code, line


def offline(*arguments):
    return subprocess.run(
        [sys.executable, ROOT / "bot.py", *arguments], capture_output=True, text=True, check=True
    ).stdout


async def test_a_first_start_needs_only_a_token(discord, tmp_path):
    async with BotProcess(discord, tmp_path) as bot:
        assert (await FakeMember(discord, 11).slash("blackjack")).message.attachments
    assert "discord.com/oauth2/authorize?client_id=900" in bot.log
    assert f"Made a new, empty database at {tmp_path / 'blackjack.db'}" in bot.log
    assert discord.requests["sync"] == 1
    assert discord.gateway.identified[0]["intents"] == discord_py.Intents(guilds=True).value
    assert sql(f"sqlite:///{tmp_path}/blackjack.db", "PRAGMA journal_mode") == [("wal",)]


@pytest.mark.parametrize(("token", "cause"), [("", "is not set"), ("not.the.token", "rejected")])
async def test_a_missing_or_rejected_token(discord, tmp_path, token, cause):
    code, line = await fails(discord, tmp_path, DISCORD_TOKEN=token)
    assert code == 78
    assert cause in line
    assert "Reset Token" in line
    assert "not.the.token" not in line


async def test_a_second_process_on_one_file_stops(discord, bot, tmp_path, sqlite_url):
    code, line = await fails(discord, tmp_path, DATABASE_URL=sqlite_url)
    assert code == 75
    assert "Another bot process" in line
    assert await FakeMember(discord, 11).slash("balance")


async def test_a_newer_database_is_refused_untouched(discord, tmp_path, sqlite_url):
    with Database(sqlite_url) as database:
        upgrade(database)
    sql(sqlite_url, "UPDATE alembic_version SET version_num = '9999'")
    before = hashlib.sha256(database.path.read_bytes()).digest()
    code, line = await fails(discord, tmp_path, DATABASE_URL=sqlite_url)
    assert code == 78
    assert "newer release" in line
    assert hashlib.sha256(database.path.read_bytes()).digest() == before


def test_check_help_and_version_work_offline(tmp_path):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\nHEALTH_PORT=9000\nLOG_LEVL=x\n")
    report = offline("--check")
    assert TOKEN not in report
    assert "9000" in report
    assert "Did you mean LOG_LEVEL?" in report
    assert "database is empty" in report
    assert [path.name for path in tmp_path.iterdir()] == [".env"]
    assert "--demo" in offline("--help")
    assert offline("--version").strip() == f"blackjack-bot {__version__}"


async def test_help_has_the_operators_links(discord, tmp_path, sqlite_url):
    links = {"PRIVACY_URL": "https://example.org/privacy", "SUPPORT_URL": "https://example.org/"}
    async with BotProcess(discord, tmp_path, DATABASE_URL=sqlite_url, **links):
        answer = await FakeMember(discord, 11).slash("help")
    shown = {each["label"]: each["url"] for each in answer.data["components"][-1]["components"]}
    assert shown == dict(zip(("Privacy policy", "Report a problem"), links.values(), strict=True))


async def test_health_and_metrics(discord, tmp_path, sqlite_url):
    port = free_port()
    async with (
        BotProcess(discord, tmp_path, DATABASE_URL=sqlite_url, HEALTH_PORT=str(port)) as bot,
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http,
    ):
        listening = [each.laddr for each in bot.family()[0].net_connections() if not each.raddr]
        assert listening == [("127.0.0.1", port)]
        await eventually(lambda: "Ready as" in bot.log)
        assert (await http.get("/healthz")).status == 200
        await FakeMember(discord, 11).slash("balance")
        with Database(sqlite_url) as other, other.transaction(0):
            assert (await http.get("/healthz")).status == 503
        metrics = await (await http.get("/metrics")).text()
        assert 'blackjack_interactions_total{result="done"} 1.0' in metrics


async def test_two_processes_migrate_once_and_keep_to_their_own_timers(tmp_path, postgres_url):
    async with stand_in(shard_count=2) as discord:
        shared = {"DATABASE_URL": postgres_url, "SHARD_COUNT": "2"}
        bots = [BotProcess(discord, tmp_path, SHARD_IDS=str(n), **shared) for n in range(2)]
        try:
            await asyncio.gather(*(bot.start() for bot in bots))
            assert sql(postgres_url, "SELECT version_num FROM alembic_version") == [
                (REVISIONS[-1],)
            ]
            assert discord.requests["sync"] == 1
            tables = {}
            for channel, guild_id in enumerate(GUILDS, 1):
                host = FakeMember(discord, 11, channel, guild_id)
                message = (await host.slash("blackjack", mode="table")).message
                await host.press(message, "Simulate")
                tables[discord.gateway.shard_of(guild_id)] = message
            bots[1].kill()
            frozen = tables[1].content
            await eventually(lambda: "Play again" in tables[0].buttons, 60)
            await asyncio.sleep(3)
            assert tables[1].content == frozen
            await bots[1].start()
            await eventually(lambda: "Play again" in tables[1].buttons, 60)
        finally:
            for bot in bots:
                bot.kill()
    assert discord.problems == []


async def test_a_blocked_address_is_one_line(discord, tmp_path, sqlite_url):
    discord.is_blocking = True
    code, line = await fails(discord, tmp_path, DATABASE_URL=sqlite_url)
    assert code == 75
    assert "blocked this machine's address, for 3187 more seconds" in line


def test_missing_certificates_are_named_with_their_fix():
    cause = ssl.SSLCertVerificationError("unable to get local issuer certificate")
    error = login.explained(aiohttp.ClientConnectorCertificateError(None, cause))
    assert isinstance(error, SettingsError)
    assert "Install Certificates.command" in str(error)


async def test_a_crash_loop_spreads_out_the_logins_that_are_left(discord, tmp_path, sqlite_url):
    discord.logins = {"remaining": 401, "reset_after": 40_000_000}
    bot = BotProcess(discord, tmp_path, DATABASE_URL=sqlite_url)
    bot.spawn()
    await eventually(lambda: "waiting 100 s" in bot.log)
    bot.process.terminate()
    assert (await bot.exit_code(), discord.gateway.identified) == (0, [])


@pytest.mark.parametrize("script", ["run_path('bot.py')", "run_module('blackjack')"])
def test_an_old_python_is_told_in_one_line(script):
    pretend = f"import runpy, sys; sys.version_info = (3, 10); sys.argv = ['-m']; runpy.{script}"
    done = subprocess.run([sys.executable, "-c", pretend], cwd=ROOT, capture_output=True, text=True)
    (line,) = done.stderr.splitlines()
    assert "Python 3.11 or newer" in line


async def test_a_missing_grant_is_named_by_the_check_and_by_the_start(
    discord, tmp_path, postgres_url
):
    user = f"bare_{make_url(postgres_url).database}"
    sql(postgres_url, f"CREATE ROLE {user} LOGIN")
    url = make_url(postgres_url).set(username=user, query={"pgbouncer": "true"})
    grant, url = f"GRANT USAGE, CREATE ON SCHEMA public TO {user}", url.render_as_string(False)
    code, line = await fails(discord, tmp_path, DATABASE_URL=url)
    assert (code, grant in line) == (78, True)
    with pytest.raises(UnusableDatabaseError, match=grant):
        check(Settings(database_url=url))
    sql(postgres_url, grant)
    async with BotProcess(discord, tmp_path, DATABASE_URL=url):
        assert await FakeMember(discord, 11).slash("balance")


async def test_another_applications_token_is_refused_until_a_hand_over(
    discord, tmp_path, database_url, monkeypatch
):
    async with BotProcess(discord, tmp_path, DATABASE_URL=database_url):
        await FakeMember(discord, 11).slash("balance")
        monkeypatch.setenv("DATABASE_URL", database_url)
        assert main(["hand-over", "901"]) == 2
    sql(database_url, "DELETE FROM leases")
    assert sql(database_url, "UPDATE facts SET value = '800' WHERE value = '900' RETURNING name")
    code, line = await fails(discord, tmp_path, DATABASE_URL=database_url)
    assert (code, "blackjack hand-over 900" in line) == (78, True)
    assert main(["hand-over", "900"]) == 0
    async with BotProcess(discord, tmp_path, DATABASE_URL=database_url):
        assert await FakeMember(discord, 11).slash("balance")


@pytest.mark.skipif(sys.platform == "win32", reason="no SIGHUP")
async def test_closing_the_terminal_leaves_one_whole_file(discord, bot, sqlite_url):
    await FakeMember(discord, 11).slash("daily")
    with Database(sqlite_url) as other_program, other_program.connect() as idle:
        idle.exec_driver_sql("SELECT * FROM facts").all()
        bot.process.send_signal(signal.SIGHUP)
        assert await bot.exit_code() == 0
        shutil.copy(other_program.path, "copy.db")
    assert sql("sqlite:///copy.db", "SELECT balance FROM accounts") == [(15_000,)]


@pytest.mark.skipif(sys.platform == "win32", reason="no SIGHUP")
async def test_under_nohup_the_terminal_may_close(discord, tmp_path, sqlite_url):
    usual = signal.signal(signal.SIGHUP, signal.SIG_IGN)  # which a child inherits
    try:
        async with BotProcess(discord, tmp_path, DATABASE_URL=sqlite_url) as bot:
            bot.process.send_signal(signal.SIGHUP)
            await asyncio.sleep(0.5)
            assert "1,000" in (await FakeMember(discord, 11).slash("balance")).content
    finally:
        signal.signal(signal.SIGHUP, usual)


async def test_a_proxy_carries_the_gateway_and_every_request(discord, tmp_path, sqlite_url):
    # The stand-in serves a proxy's requests as its own, and nothing listens at Discord's address.
    proxy, blocked = discord.url.removesuffix("/api"), f"127.0.0.1:{free_port()}"
    discord.url, discord.gateway.url = f"http://{blocked}/api", f"ws://{blocked}/gateway"
    ann = FakeMember(discord, 11, permissions=MANAGE_SERVER)
    async with BotProcess(discord, tmp_path, DATABASE_URL=sqlite_url, HTTPS_PROXY=proxy) as bot:
        first = (await ann.slash("blackjack", mode="table")).message
        await ann.slash("blackjack")
        await eventually(lambda: first.is_deleted)
        await ann.slash("blackjack-admin import", file=b"215432109876543211,5")
        await eventually(lambda: "I read 1" in "".join(each.content for each in discord.private))
    assert "Traceback" not in bot.log


async def test_a_hosts_probe_is_answered_and_shown_no_metrics(discord, tmp_path, sqlite_url):
    port = free_port()
    async with (
        BotProcess(discord, tmp_path, DATABASE_URL=sqlite_url, PROBE_PORT=str(port)),
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as host,
    ):
        assert [(await host.get(path)).status for path in ("/", "/metrics")] == [200, 404]


def test_the_check_into_a_closed_pipe_has_no_traceback(tmp_path):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}")
    command = [sys.executable, ROOT / "bot.py", "--check"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as checking:
        checking.stdout.close()
        assert checking.stderr.read() == b""


def test_too_old_a_sqlite_is_one_line_and_exit_78(tmp_path, monkeypatch, capsys):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}")
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 26, 0))
    monkeypatch.setattr(sys, "argv", ["bot.py", "--check"])
    monkeypatch.setattr(runtime, "set_up_logging", lambda *_: None)
    assert runtime.main() == 78
    (line,) = capsys.readouterr().err.splitlines()
    assert "needs 3.34" in line
