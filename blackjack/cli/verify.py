"""`verify`: replay a round's record, with no database and no network."""

import argparse
import json
import re
import sys
from pathlib import Path
from typing import Any

from blackjack.cli.console import CommandError, Commands
from blackjack.engine.chips import format_chips
from blackjack.engine.proof import MalformedProofError, check_proof
from blackjack.saved_text import decode_saved_text

MAX_RECORD_BYTES = 100_000
MAX_EXPORT_BYTES = 100_000_000

_EXPORT_MARK = '"most_rows_in_a_list"'  # near the start of what `/mydata export` gives


def add_commands(commands: Commands) -> None:
    parser = commands.add_parser("verify", help="check the record of a round")
    parser.add_argument(
        "file",
        nargs="?",
        default="-",
        help="from Verify or /mydata export; default: standard input",
    )
    parser.add_argument("--commitment", type=_commitment, help="the one you noted during play")
    parser.add_argument(
        "--phrase", action="append", default=[], help="a phrase that should be in the shuffle"
    )
    parser.set_defaults(run=_verify)


def _verify(arguments: argparse.Namespace) -> int:
    proof = _read(arguments.file)
    if isinstance(proof, dict) and "servers" in proof:
        return _verify_export(proof, arguments)
    try:
        problems = check_proof(proof, arguments.commitment, arguments.phrase)
    except MalformedProofError as error:
        raise CommandError(f"that is not a round's record: {error}") from None
    if problems:
        print("NOT VERIFIED", *problems, sep="\n  ")
        return 1
    print(f"Verified: the seed, cards and payouts of this {proof['mode']} round agree.")
    print(f"  Commitment: {proof['commitment']}")
    for phrase in proof["phrases"]:
        print(f"  Phrase digest: {phrase}")
    for phrase in arguments.phrase:
        print(f"  Your phrase {phrase!r} was mixed into the shuffle.")
    print(f"  Cards, in the order drawn: {' '.join(proof['cards'])}")
    seats = zip(proof["outcomes"], proof["staked"], proof["returned"], strict=True)
    for number, (outcomes, staked, returned) in enumerate(seats, 1):
        chips = f"; staked {format_chips(staked)}, returned {format_chips(returned)} chips"
        is_practice = proof["mode"] == "table" and len(proof["outcomes"]) == 1
        result = "practice, with nobody to beat" if is_practice else ", ".join(outcomes)
        print(f"  Seat {number}: {result}{chips if staked else ''}")
    if arguments.commitment is None:
        print("To prove that the cards were fixed in advance, add the --commitment that you noted.")
    return 0


def _verify_export(export: Any, arguments: argparse.Namespace) -> int:
    if arguments.commitment or arguments.phrase:
        raise CommandError("a commitment or phrase is for one round; save that round by itself")
    try:
        proofs = [proof for server in export["servers"] for proof in server["rounds"]]
        problems = [f"Round {proof['round']}: {p}" for proof in proofs for p in check_proof(proof)]
    except (MalformedProofError, KeyError, TypeError) as error:
        raise CommandError(f"that export has a round that is no record: {error}") from None
    if problems:
        print("NOT VERIFIED", *problems, sep="\n  ")
        return 1
    print(
        f"Verified: in each round of this export ({len(proofs):,}), seed, cards and payouts agree."
    )
    return 0


def _commitment(text: str) -> str:
    digits = re.sub(r"[`\s]", "", text).lower()
    if not re.fullmatch(r"[0-9a-f]{64}", digits):
        raise argparse.ArgumentTypeError("a commitment is 64 hexadecimal digits; copy all of it")
    return digits


def _read(name: str) -> Any:
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            saved = file.read(MAX_RECORD_BYTES + 1)
            limit = MAX_RECORD_BYTES
            if _EXPORT_MARK in decode_saved_text(saved[:1_000]):
                limit = MAX_EXPORT_BYTES
                saved += file.read(limit + 1 - len(saved))
    except OSError as error:
        raise CommandError(f"cannot read {name}: {error.strerror}") from None
    if len(saved) > limit:
        raise CommandError(f"a record is at most {limit:,} bytes, so that is not one")
    # Text around the braces is what comes along when a record is copied from a message.
    text = decode_saved_text(saved)
    start = max(text.find("{"), 0)
    try:
        return json.loads(
            "\n" * text.count("\n", 0, start) + text[start : text.rfind("}") + 1 or None]
        )
    except (ValueError, RecursionError) as error:
        raise CommandError(f"that is not a round's record, which is JSON: {error}") from None
