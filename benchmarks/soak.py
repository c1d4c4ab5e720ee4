"""The full soak. With PostgreSQL it runs two processes, and needs TEST_POSTGRES_URL."""

import argparse
import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.databases import empty_database
from tests.support.soak import Soak


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=("sqlite", "postgresql"), default="sqlite")
    for name, default in (("tables", 200), ("presses", 50_000), ("kills", 20), ("seed", 1)):
        parser.add_argument(f"--{name}", type=int, default=default)
    options = vars(parser.parse_args())
    kind = options.pop("database")
    with TemporaryDirectory() as folder, empty_database(kind, Path(folder)) as url:
        soak = Soak(folder, url, processes=1 if kind == "sqlite" else 2, validate=False, **options)
        report = asyncio.run(soak.run())
    print(", ".join(f"{count:,} {name}" for name, count in report.counts.items()))
    print(f"{report.faults.total():,} faults:", dict(report.faults))
    by_twentieth = {int(progress * 20) * 5: mib for progress, mib in report.resident_mib}
    print("MiB resident:", ", ".join(f"{mib:.0f} at {at}%" for at, mib in by_twentieth.items()))
    print(f"{len(report.problems)} problems", *report.problems, sep="\n")
    return bool(report.problems)


if __name__ == "__main__":
    sys.exit(main())
