import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack.engine.proof import MalformedProofError, check_proof, make_proof
from blackjack.engine.record import Record, Step
from blackjack.engine.round import Mode
from blackjack.engine.rules import Rules
from tests.support.process import ROOT

RECORDED = [
    proof
    for file in sorted((ROOT / "tests/fixtures").glob("rounds-format-*.json"))
    for proof in json.loads(file.read_text(encoding="utf-8"))
]

_RULES = st.builds(
    Rules,
    st.integers(1, 8),
    st.booleans(),
    st.sampled_from(["3:2", "6:5"]),
    st.booleans(),
    st.booleans(),
    st.sampled_from(["any", "any", "9-11", "10-11"]),
    st.sampled_from([4, 2]),
    st.booleans(),
    st.booleans(),
)


@st.composite
def records(draw):
    mode = draw(st.sampled_from(Mode))
    seats = 1 if mode is Mode.SOLO else draw(st.integers(1, 4))
    digest = st.binary(min_size=32, max_size=32)
    stakes = tuple(10 * draw(st.integers(1, 99)) * (mode is Mode.CASINO) for _ in range(seats))
    rules = draw(_RULES) if mode is Mode.CASINO else None
    return Record(mode, draw(digest), stakes, rules, tuple(draw(st.lists(digest, max_size=2))))


@given(records(), st.data())
def test_replay_equals_live_play_and_cards_are_conserved(record, data):
    live, staked = record.deal(), sum(record.stakes)
    while live.waiting:
        hidden = Counter(live.drawn) - Counter(live.view().visible_cards())
        assert hidden.total() == bool(record.rules and record.rules.hole_card)
        seat = data.draw(st.sampled_from(live.waiting))
        step = Step(
            seat, data.draw(st.sampled_from(live.legal_moves(seat))), data.draw(st.booleans())
        )
        staked += live.cost(seat, step.move)
        live.play(seat, step.move)
        record.steps.append(step)
        stored = Record.from_json(json.loads(json.dumps(record.to_json())))
        assert stored == record
        assert stored.replay().view() == live.view()
    assert Counter(live.view().visible_cards()) == Counter(live.drawn)
    assert max(Counter(live.drawn).values()) <= (record.rules.decks if record.rules else 1)
    assert sum(result.staked for result in live.results()) == staked
    assert check_proof(json.loads(json.dumps(make_proof(record)))) == []


@pytest.mark.parametrize("proof", RECORDED)
def test_recorded_rounds_replay_the_same(proof):
    again = make_proof(Record.from_json(proof))
    assert again == {"unit": "tenths of a chip"} | proof  # a note that older proofs lack


@pytest.mark.parametrize(
    ("key", "change", "complaint"),
    [
        ("seed", lambda seed: seed[::-1], ""),
        ("commitment", lambda digest: digest[::-1], "commitment"),
        ("cards", lambda cards: cards[::-1], "cards"),
        ("returned", lambda paid: [paid[0] + 1, *paid[1:]], "payouts"),
        ("stakes", lambda stakes: [stakes[0] + 10, *stakes[1:]], "staked"),
        ("outcomes", lambda outcomes: [], "outcomes"),
        ("moves", lambda moves: moves[:-1], "moves"),
        ("moves", lambda moves: [*moves, [0, "hit"]], "moves"),
        ("phrases", lambda phrases: ["00" * 32], ""),
        ("rules", lambda rules: rules | {"decks": rules["decks"] % 8 + 1}, ""),
    ],
)
def test_a_tampered_record_fails(key, change, complaint):
    proof = next(each for each in RECORDED if each["mode"] == "casino" and each["moves"])
    assert complaint in check_proof(proof | {key: change(proof[key])})[0]


def test_a_sound_record_fails_against_another_commitment_or_phrase():
    assert "you noted" in check_proof(RECORDED[0], "0" * 64)[0]
    assert "not mixed in" in check_proof(RECORDED[0], phrases=["mine"])[0]


@pytest.mark.parametrize(
    "change", [{"format": 3}, {"seed": "zz"}, {"seed": "00"}, {"moves": [1]}, {"stakes": []}]
)
def test_a_malformed_record_is_named_as_such(change):
    with pytest.raises(MalformedProofError):
        check_proof(RECORDED[0] | change)


def test_only_a_new_rule_takes_format_2():
    def stored(**rules):
        return Record(Mode.CASINO, bytes(32), (10,), Rules(**rules)).to_json()

    assert (stored(decks=2)["format"], len(stored(decks=2)["rules"])) == (1, 5)
    for rule in (
        {"double_on": "9-11"},
        {"max_hands": 2},
        {"resplit_aces": True},
        {"hole_card": False},
    ):
        assert stored(**rule)["format"] == 2
        with pytest.raises(ValueError, match="format 1 has no rule"):
            Record.from_json(stored(**rule) | {"format": 1})
