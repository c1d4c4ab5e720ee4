"""`verify`: replay a round's record, with no database and no network."""

import argparse
import json
import re
import sys
import zlib
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from blackjack.cli.console import CommandError, Commands
from blackjack.engine.chips import format_chips
from blackjack.engine.proof import MalformedProofError, check_proof

MAX_RECORD_BYTES = 100_000
MAX_EXPORT_BYTES = 64_000_000  # unzipped

_ROUND_KEYS = {"format", "seed", "commitment", "moves", "cards", "outcomes", "staked", "returned"}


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
    saved = _read(arguments.file)
    proof = _parse(saved)
    if isinstance(proof, dict) and "servers" in proof and _ROUND_KEYS.isdisjoint(proof):
        return _verify_export(proof, arguments)
    if len(saved) > MAX_RECORD_BYTES:
        raise CommandError(f"a record is at most {MAX_RECORD_BYTES:,} bytes, so that is not one")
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
    if not proofs:
        raise CommandError("that export holds no round's record, so there is nothing to verify")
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


def _read(name: str) -> bytes:
    """Return the file's bytes, or those of the one file in a zipped export."""
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            saved = file.read(MAX_EXPORT_BYTES + 1)
    except OSError as error:
        raise CommandError(f"cannot read {name}: {error.strerror}") from None
    if saved.startswith(b"PK") and len(saved) <= MAX_EXPORT_BYTES:
        saved = _unzip(saved)
    if len(saved) > MAX_EXPORT_BYTES:
        raise CommandError(f"a record or an export is at most {MAX_EXPORT_BYTES:,} bytes, unzipped")
    return saved


def _unzip(zipped: bytes) -> bytes:
    try:
        with ZipFile(BytesIO(zipped)) as archive:
            if len(names := archive.namelist()) != 1:
                raise CommandError("that zip is no export, which holds one file; name a record")
            with archive.open(names[0]) as file:
                return file.read(MAX_EXPORT_BYTES + 1)
    except (BadZipFile, EOFError, RuntimeError, ValueError, zlib.error) as error:
        raise CommandError(f"that zip cannot be opened ({error}); download it again") from None


def _parse(saved: bytes) -> Any:
    if b"\0" in saved:
        raise CommandError("that record is not UTF-8 text; save it as UTF-8")
    # Text around the braces is what comes along when a record is copied from a message.
    start, end = max(saved.find(b"{"), 0), saved.rfind(b"}") + 1 or None
    try:
        return json.loads(saved[start:end].decode(errors="replace"))
    except (ValueError, RecursionError) as error:
        raise CommandError(f"that is not a round's record, which is JSON: {error}") from None
    except MemoryError:
        raise CommandError("there is not enough memory to read that as a record") from None
