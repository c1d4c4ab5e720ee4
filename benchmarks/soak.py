"""The full soak. With PostgreSQL it runs two processes, and needs TEST_POSTGRES_URL."""

import argparse
import asyncio
import sys
from itertools import groupby
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.support.databases import empty_database
from tests.support.soak import Soak, SoakInAHost


def print_memory(samples: list[tuple[float, float]]) -> None:
    """Each sample is the share of the presses made so far, and the MiB resident."""
    for twentieth, its_samples in groupby(samples, lambda each: min(int(each[0] * 20), 19)):
        sizes = [mib for _, mib in its_samples]
        print(
            f"MiB resident from {twentieth * 5}%: median {median(sizes):.1f}, "
            f"{min(sizes):.1f} to {max(sizes):.1f}"
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=("sqlite", "postgresql"), default="sqlite")
    for name, default in (("tables", 200), ("presses", 50_000), ("kills", 20), ("seed", 1)):
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--extension", action="store_true", help="inside another bot, on SQLite")
    options = vars(parser.parse_args())
    kind = options.pop("database")
    make: type[Soak] = SoakInAHost if options.pop("extension") else Soak
    with TemporaryDirectory() as folder, empty_database(kind, Path(folder)) as url:
        soak = make(folder, url, processes=1 if kind == "sqlite" else 2, validate=False, **options)
        report = asyncio.run(soak.run())
    print(", ".join(f"{count:,} {name}" for name, count in report.counts.items()))
    print(f"{report.faults.total():,} faults:", dict(report.faults))
    print_memory(report.resident_mib)
    print(f"{len(report.problems)} problems", *report.problems, sep="\n")
    return bool(report.problems)


if __name__ == "__main__":
    sys.exit(main())
