import logging
import re
from pathlib import Path

import pytest

from blackjack.settings import Settings, database_url, load_extension_settings, load_settings
from blackjack.settings.sources import NAMES, SettingsError, misspelling_warnings, read_values
from blackjack.store.address import parse_url
from cogs.runtime.logs import Redacting
from tests.support.process import ROOT

TOKEN = "not.a-real_token"
EXAMPLE = (ROOT / ".env.example").read_text(encoding="utf-8")


def load(text, encoding="utf-8"):
    Path(".env").write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
    return load_settings()


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("DISCORD_TOKEN={}", "utf-8-sig"),
        ("# clé secrète\r\nDISCORD_TOKEN={}\r\n", "cp1252"),
        ("# 令牌\nDISCORD_TOKEN={}", "gbk"),
        ("# note\rDISCORD_TOKEN={}\r", "utf-8"),
        ('DISCORD_TOKEN="{}"', "utf-8"),
        ("DISCORD_TOKEN=“{}”", "utf-8"),
        ("  DISCORD_TOKEN = ' {} '  # mine", "utf-8"),
        ("export DISCORD_TOKEN={}", "utf-8"),
        ("DISCORD_TOKEN={} # база\nHEALTH_PORT= # порт", "cp1251"),
        ("discord_token=Bot {}", "utf-8"),
        ("DISCORD_TOKEN={}\nHEALTH_PORT=\nSHARD_IDS=''\nDATABASE_URL= # none\nnot ours", "utf-8"),
        ("DISCORD_TOKEN={}\n" + EXAMPLE, "utf-8"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_files_as_people_save_them(text, encoding):
    assert load(text.format(TOKEN), encoding) == Settings(TOKEN)


@pytest.mark.parametrize(
    "saved",
    [
        f"DISCORD_TOKEN={TOKEN}\r\n".encode("utf-16"),
        f"# mine\r\nDISCORD_TOKEN={TOKEN}\r\n".encode("utf-16-be"),
        EXAMPLE.encode() + f"DISCORD_TOKEN={TOKEN}\r\n".encode("utf-16-le"),  # PowerShell's >>
        f"DISCORD_TOKEN={TOKEN}\nDATABASE_URL=sqlite:///база.db".encode("cp1251"),
        f"DISCORD_TOKEN={TOKEN}\nDATABASE_URL=sqlite:///données.db".encode("cp1252"),
    ],
    ids=range(5),
)
def test_another_encoding_is_refused_and_never_guessed(saved):
    with pytest.raises(SettingsError, match=r"save \S+ as UTF-8") as raised:
        load(saved)
    assert TOKEN not in str(raised.value)


def test_a_path_in_utf_8_keeps_its_letters():
    assert load(f"DISCORD_TOKEN={TOKEN}\nDATABASE_URL=sqlite:///база.db").database_url.endswith(
        "база.db"
    )


@pytest.mark.parametrize(
    "typed", ["https://example.org/a#b", "example.org/a#b", "<HTTPS://example.org/a#b>"]
)
def test_a_link_as_people_paste_it(typed):
    settings = load(f"DISCORD_TOKEN={TOKEN}\nPRIVACY_URL={typed}")
    assert (settings.privacy_url, settings.support_url) == ("https://example.org/a#b", None)


def test_a_token_in_the_brackets_of_a_placeholder():
    assert load(f"DISCORD_TOKEN=<{TOKEN}>").token == TOKEN


def test_the_environment_wins_unless_it_is_empty(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "")
    monkeypatch.setenv("SHARD_IDS", "[0, 2 - 3]")
    settings = load(f"DISCORD_TOKEN={TOKEN}\nSHARD_COUNT=4\nSHARD_IDS=1")
    assert (settings.token, settings.shard_ids) == (TOKEN, (0, 2, 3))


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("DISCORD_TOKEN=" + "1" * 18, "DISCORD_TOKEN looks like an application id"),
        ("DISCORD_TOKEN=" + "aB3_" * 8, "DISCORD_TOKEN looks like a client secret"),
        ("DISCORD_TOKEN=" + "ab" * 32, "DISCORD_TOKEN looks like a public key"),
        ("DISCORD_TOKEN=hunter2 x", "DISCORD_TOKEN has a space"),
        ('DISCORD_TOKEN="hunter2', "DISCORD_TOKEN in .env cannot be read"),
        ("DISCORD_TOKEN: hunter2", "DISCORD_TOKEN in .env cannot be read"),
        ('"DATABASE_URL=sqlite:///hunter2.db"', "DATABASE_URL in .env cannot be read"),
        ("set DATABASE_URL=sqlite:///hunter2.db", "DATABASE_URL in .env cannot be read"),
        (r'DATABASE_URL="sqlite:///C:\bots\new.db"', "write a path with /"),
        ("DATABSE_URL=sqlite:///hunter2.db", "Rename it to DATABASE_URL"),
        ("ROUND_RETENTION_DAY=365", "Rename it to ROUND_RETENTION_DAYS"),
        ("DISCORD_GUILD_ID=my server", "DISCORD_GUILD_ID must be"),
        ("HEALTH_PORT=70000", "HEALTH_PORT must be"),
        ("ROUND_RETENTION_DAYS=0", "ROUND_RETENTION_DAYS must be"),
        ("SHARD_IDS=0", "SHARD_IDS needs SHARD_COUNT"),
        ("SHARD_COUNT=2\nSHARD_IDS=2", "SHARD_IDS must list shards from 0 to 1"),
        ("PRIVACY_URL=ask me", "PRIVACY_URL must be a public web address"),
        ("PRIVACY_URL=privacy.md", "PRIVACY_URL must be a public web address"),
        ("PRIVACY_URL=http://192.168.1.10/p", "PRIVACY_URL must be a public web address"),
        ("DISCORD_TOKEN=...", "a placeholder"),
        (f"DISCORD_TOKEN={TOKEN}PRIVACY_URL=https://example.org", "a stray character"),
        ("SUPPORT_URL=me@example.org", "SUPPORT_URL must be a public web address"),
        ("SUPPORT_URL=example.org/" + "x" * 500, "at most 512"),
        ("LOG_LEVEL=loud", "LOG_LEVEL must be"),
        ("DATABASE_URL=hunter2", "DATABASE_URL: not a database URL"),
        ("DATABASE_URL=mysql://me:hunter2@db/x", "DATABASE_URL: mysql is not supported"),
        ("DATABASE_URL=postgres://me:a@hunter2@db/x", "DATABASE_URL: the password has an @"),
        ("DATABASE_URL=sqlite://x.db", "DATABASE_URL: SQLite needs three slashes"),
        ("DATABASE_URL=sqlite:///no/x.db", "DATABASE_URL: the folder"),
    ],
)
def test_a_wrong_value_names_its_setting_and_is_not_repeated(line, complaint):
    with pytest.raises(SettingsError, match=complaint) as raised:
        load(f"DISCORD_TOKEN={TOKEN}\n{line}\n")
    assert "hunter2" not in str(raised.value)


def test_a_file_that_notepad_renamed():
    Path(".env.txt").write_text(f"DISCORD_TOKEN={TOKEN}")
    with pytest.raises(SettingsError, match=r"the token is in \.env\.txt"):
        load_settings()


def test_the_example_and_the_manual_list_every_setting():
    manual = (ROOT / "docs/operating.md").read_text(encoding="utf-8")
    assert re.findall(r"(?m)^(\w+)=", EXAMPLE) == list(NAMES)
    assert re.findall(r"(?m)^\| `([A-Z_]+)`", manual) == list(NAMES)


def test_logs_hide_secrets_even_in_tracebacks():
    error = RuntimeError(f"{TOKEN} at /api/v10/webhooks/12/aW50ZXI/messages")
    record = logging.makeLogRecord({"msg": "hunter2", "exc_info": (RuntimeError, error, None)})
    line = Redacting([TOKEN, "hunter2"]).format(record)
    assert line.endswith(
        "[hidden]\nRuntimeError: [hidden] at /api/v10/webhooks/12/[hidden]/messages"
    )


@pytest.mark.parametrize(
    ("file", "name", "mistake"),
    [
        (".env", "TOKEN", "rename TOKEN to"),
        (".env", "discord_bot_token", "rename DISCORD_BOT_TOKEN to"),
        (".env", "DISCORD_TOKN", "rename DISCORD_TOKN to"),
        (".env.example", "DISCORD_TOKEN", "in .env.example, which is not read"),
    ],
)
def test_a_misplaced_token_is_found_and_not_repeated(file, name, mistake):
    Path(file).write_text(f"{name}={TOKEN}\n")
    with pytest.raises(SettingsError, match=mistake) as caught:
        load_settings()
    assert TOKEN not in str(caught.value)


@pytest.mark.parametrize("quote", ["'", ""])
def test_a_windows_path_keeps_its_backslashes(quote):
    url = r"sqlite:///C:\bots\blackjack\new\table.db"
    Path(".env").write_text(f"DATABASE_URL={quote}{url}{quote}\n")
    assert read_values()["DATABASE_URL"] == url


@pytest.mark.parametrize(
    ("query", "kept"),
    [
        ("pgbouncer=true&connection_limit=1", {}),
        ("schema=public&sslmode=require", {"sslmode": "require"}),
        ("supa=base-pooler.x&ssl=true", {"sslmode": "require"}),
    ],
)
def test_a_providers_url_is_taken(query, kept):
    assert dict(parse_url(f"postgres://user:pw@127.0.0.1/db?{query}").query) == kept


@pytest.mark.parametrize(
    ("query", "complaint"), [("schema=bot", "search_path"), ("tls=on", "does not know `tls`")]
)
def test_a_url_that_cannot_be_honoured_is_refused_by_name(query, complaint):
    with pytest.raises(SettingsError, match=complaint):
        load(f"DISCORD_TOKEN={TOKEN}\nDATABASE_URL=postgres://user:pw@127.0.0.1/db?{query}")


def test_a_token_on_the_line_below_its_name_is_pointed_out_and_not_repeated():
    token = f"{'a' * 26}.bbbbbb.{'c' * 38}"
    with pytest.raises(SettingsError, match="on one line") as raised:
        load(f"DISCORD_TOKEN=\n{token}\n")
    assert token not in str(raised.value)
    assert misspelling_warnings() == []


def test_a_longer_name_for_a_setting_is_pointed_out():
    load(f"DISCORD_TOKEN={TOKEN}\nPRIVACY_POLICY_URL=example.org\nPOSTGRES_PASSWORD=x")
    (warning,) = misspelling_warnings()
    assert warning.endswith("Did you mean PRIVACY_URL?")


def test_the_extension_reads_only_its_own_names(tmp_path):
    own = (
        "DATABASE_URL mysql://x\nROUND_RETENTION_DAYS=1\nDATABSE_URL=x\nBLACKJACK_SUPPORT_URL=a.org"
    )
    (tmp_path / ".env").write_text(own)
    assert load_extension_settings() == Settings(support_url="https://a.org")


def test_a_misspelt_database_stops_the_extension(tmp_path):
    (tmp_path / ".env").write_text("BLACKJACK_DATABSE_URL=sqlite:///chips.db")
    with pytest.raises(SettingsError, match="Rename it to BLACKJACK_DATABASE_URL"):
        load_extension_settings()


def test_the_tools_find_the_extensions_database_and_not_its_hosts(tmp_path):
    both = "DATABASE_URL=mysql://x\nBLACKJACK_DATABASE_URL=sqlite:///chips.db"
    (tmp_path / ".env").write_text(both)
    assert database_url(read_values()) == "sqlite:///chips.db"


def test_every_problem_is_named_at_once():
    with pytest.raises(SettingsError) as caught:
        load("PRIVACY_URL=x\nSUPPORT_URL=y\nSHARD_COUNT=z\nLOG_LEVEL=loud\nDATABSE_URL=x")
    named = " ".join(line.split()[0] for line in str(caught.value).splitlines())
    assert named == "DATABSE_URL DISCORD_TOKEN SHARD_COUNT LOG_LEVEL PRIVACY_URL SUPPORT_URL"


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("PROBE_PORT=8080\nHEALTH_PORT=8080", "PROBE_PORT must differ"),
        ("HEALTH_HOST=127.0.0.1:8080", "HEALTH_HOST must be an address with no port"),
        ("HTTPS_PROXY=http://127.0.0.1:99999", "HTTPS_PROXY must be like"),
    ],
)
def test_an_address_that_cannot_work_is_refused(lines, cause):
    with pytest.raises(SettingsError, match=cause):
        load(f"DISCORD_TOKEN={TOKEN}\n{lines}")


@pytest.mark.parametrize("host", ["localhost", "0.0.0.0", "::", "::1", "fe80::1%eth0"])
def test_a_health_host_is_a_name_or_an_address(host):
    assert load(f"DISCORD_TOKEN={TOKEN}\nHEALTH_HOST={host}").health_host == host


def test_a_token_in_a_file_of_its_own():
    Path("secret").write_text(f"\ufeff{TOKEN}\r\n", encoding="utf-8")
    assert load("DISCORD_TOKEN=\nDISCORD_TOKEN_FILE=secret") == Settings(TOKEN)
    with pytest.raises(SettingsError, match="DISCORD_TOKEN_FILE cannot be read") as caught:
        load(f"DISCORD_TOKEN_FILE={TOKEN}")
    assert TOKEN not in str(caught.value)
    with pytest.raises(SettingsError, match="the token alone"):
        load("DISCORD_TOKEN_FILE=.env")
    Path("secret").write_text("\n")
    with pytest.raises(SettingsError, match="an empty file"):
        load("DISCORD_TOKEN_FILE=secret")


def test_a_proxy_and_its_password(monkeypatch):
    monkeypatch.setenv("https_proxy", "me:hunter2@127.0.0.1:3128")
    settings = load(f"DISCORD_TOKEN={TOKEN}")
    assert settings.proxy == "http://me:hunter2@127.0.0.1:3128"
    assert "hunter2" in settings.secrets
    with pytest.raises(SettingsError, match="SOCKS"):
        load(f"DISCORD_TOKEN={TOKEN}\nHTTPS_PROXY=socks5://127.0.0.1:1080")


def test_a_proxy_that_is_meant_for_other_programs(monkeypatch):
    monkeypatch.setenv("https_proxy", "socks5://127.0.0.1:1080")
    with pytest.raises(SettingsError, match="https_proxy must be"):
        load(f"DISCORD_TOKEN={TOKEN}")
    monkeypatch.setenv("NO_PROXY", "localhost,discord.com")
    assert load(f"DISCORD_TOKEN={TOKEN}").proxy is None
