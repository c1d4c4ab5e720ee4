import json
import os
import signal
import subprocess
import sys
import zipfile

import pytest

from blackjack.cli import main, verify
from tests.support.process import ROOT

PROOF = json.loads((ROOT / "tests/fixtures/rounds-format-1.json").read_text(encoding="utf-8"))[2]
COMMAND = [sys.executable, "-m", "blackjack"]


@pytest.fixture
def run(capsys):
    def run(line, code=0):
        try:
            assert main(line.split()) == code
        except SystemExit as stop:
            if stop.code != code:
                raise
        printed = capsys.readouterr()
        return printed.err if code == 2 else printed.out

    return run


def test_a_seeded_table_shows_the_deal_each_decision_and_the_result(run):
    printed = run("table Ann Bo Cy Di --seed 3")
    assert printed == run("table Ann Bo Cy Di --seed 3") != run("table Ann Bo Cy Di --seed 4")
    assert printed.count("Hand: ") == 4
    assert printed.count(" stays on ") + printed.count(" busts with ") == 4
    assert any(word in printed.splitlines()[-1] for word in ("wins", "tie", "no winner"))


@pytest.mark.parametrize(
    ("arguments", "typed"), [(["solo"], b""), (["solo"], b"\xff\ns\n"), (["table", "小明♥"], b"")]
)
def test_games_survive_a_poor_console_and_the_end_of_input(arguments, typed):
    poor = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(COMMAND + arguments, cwd=ROOT, env=poor, input=typed, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_leaves_without_a_traceback():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [*COMMAND, "solo"],
        cwd=ROOT,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # CI may ignore it
        **pipes,
    ) as game:
        assert "You draw" in game.stdout.readline()
        game.send_signal(signal.SIGINT)
        assert game.stderr.read() == ""


def test_odds(run):
    assert json.loads(run("odds --hand 10,6 --upcard 10 --json")) == pytest.approx(
        {"stay": -0.540954439, "hit": -0.534675562, "double": -1.069351125, "surrender": -0.5}
        | {"best": "surrender"}
    )
    assert run("odds --hand kh, 6♠ --upcard t --json") == run("odds --hand 10,6 --upcard 10 --json")
    assert "split     -0.474894  best" in run("odds --hand 8,8 --upcard K")


@pytest.mark.parametrize(
    ("flags", "keys"),
    [
        ("--hand 8,8 --no-surrender", "stay hit double split best"),
        ("--hand 2,3,4", "stay hit best"),
        ("--hand 7,7,7", "stay best"),
    ],
)
def test_odds_lists_only_legal_moves(run, flags, keys):
    assert list(json.loads(run(f"odds --upcard 6 --json {flags}"))) == keys.split()


def test_a_blackjack_is_worth_its_payout(run):
    assert json.loads(run("odds --hand A,K --upcard 6 --blackjack-pays 6:5 --json"))["stay"] == 1.2


def test_edge(run):
    found = json.loads(
        run("edge --decks 1 --hit-soft-17 --no-surrender --no-double-after-split --json")
    )
    assert found == pytest.approx({"house_edge_pct": 0.15213915})


def test_simulate(run):
    found = json.loads(run("simulate table --rounds 2e3 --players 2 --seed 1 --json"))
    assert (found["rounds"], found["players"]) == (2_000, 2)
    assert found["tie"]["ci95"][0] < 0.1023 < found["tie"]["ci95"][1]
    assert "basic strategy" in run("simulate casino --rounds 1,000")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("table a b c d e", "1 to 4 players, not 5"),
        ("odds --hand 10,X --upcard 2", "'X' is not a card"),
        ("odds --hand 10 --upcard 2", "at least two"),
        ("odds --hand K,Q,5 --upcard 2", "bust"),
        ("odds --hand A,A,A,A --upcard A --decks 1", "that many of the card A"),
        ("edge --decks 9", "from 1 to 8"),
        ("simulate solo --rounds 0", "whole number"),
        ("simulate solo --rounds 5 --players 2", "one player"),
        ("simulate table --rounds 5 --decks 2", "are fixed"),
        ("verify nowhere.json", "cannot read nowhere.json"),
        ("verify x --commitment abc", "64 hexadecimal"),
    ],
)
def test_bad_input_names_the_cause(run, line, cause):
    assert cause in run(line, code=2)


@pytest.mark.parametrize(
    ("wrapping", "encoding"),
    [("{}", "utf-8"), ("{}\r\n", "utf-8-sig"), ("```json\n{}\n```", "utf-8")],
)
def test_verify_reads_a_record_however_it_was_saved(run, tmp_path, wrapping, encoding):
    (tmp_path / "r.json").write_text(wrapping.format(json.dumps(PROOF)), encoding=encoding)
    assert run(f"verify r.json --commitment {PROOF['commitment'].upper()}").startswith("Verified")
    assert [path.name for path in tmp_path.iterdir()] == ["r.json"]


def test_verify_fails(run, tmp_path):
    record = tmp_path / "r.json"
    record.write_text(json.dumps(PROOF))
    assert "you noted" in run(f"verify r.json --commitment {'0' * 64}", code=1)
    record.write_text(json.dumps(PROOF | {"returned": [1]}))
    assert "payouts" in run("verify r.json", code=1)
    for junk in ("", "[]", "{}", "[" * 5_000, " " * 200_000):
        record.write_text(junk)
        assert "record" in run("verify r.json", code=2)


def test_a_record_in_utf_16_is_refused_by_name(run, tmp_path):
    (tmp_path / "r.json").write_text(json.dumps(PROOF), encoding="utf-16")
    assert "save it as UTF-8" in run("verify r.json", code=2)


@pytest.mark.parametrize(
    ("saved", "code"),
    [
        (PROOF | {"returned": [1], "servers": []}, 1),
        (PROOF | {"returned": [1], "servers": [{"rounds": [PROOF]}]}, 1),
        ({"returned": [1], "servers": [{"rounds": [PROOF]}]}, 2),
        ({"servers": []}, 2),
        ({"servers": [{"rounds": ""}]}, 2),
    ],
    ids=range(5),
)
def test_nothing_is_verified_unless_its_round_was_checked(run, tmp_path, saved, code):
    (tmp_path / "r.json").write_text(json.dumps(saved))
    assert "Verified" not in run("verify r.json", code=code)


def zipped(*contents):
    with zipfile.ZipFile("r.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number, content in enumerate(contents):
            archive.writestr(f"{number}.json", content)
    return "verify r.zip"


def test_a_zipped_export_is_read_up_to_the_limit(run, tmp_path, monkeypatch):
    export = json.dumps({"servers": [{"rounds": [PROOF | {"round": 1}] * 300}]})
    assert "this export (300)" in run(zipped(export))
    assert "holds one file" in run(zipped(export, export), code=2)
    monkeypatch.setattr(verify, "MAX_EXPORT_BYTES", len(export) - 1)
    assert "at most" in run(zipped(export), code=2)
    (tmp_path / "r.json").write_text(export)
    assert "at most" in run("verify r.json", code=2)
    (tmp_path / "r.zip").write_bytes((tmp_path / "r.zip").read_bytes()[:200])
    assert "download it again" in run("verify r.zip", code=2)
