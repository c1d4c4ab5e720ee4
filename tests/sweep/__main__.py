"""`make sweep`: every case, on all cores. It exits 1 if any breaks a promise."""

import argparse
import asyncio
import logging
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tqdm import tqdm

from tests.support.once import CoachThatSharesAnalyses, Once
from tests.sweep.faults import FAULTS
from tests.sweep.runs import SCRIPTS, TEMPERS, Case, all_cases, run


@cache
def _tools(folder):
    logging.getLogger().addHandler(logging.NullHandler())  # every fault leaves a warning
    once = Once(folder)
    return once, CoachThatSharesAnalyses(once)


def run_case(folder, case):
    once, coach = _tools(folder)
    with TemporaryDirectory(dir=folder) as own:
        url = f"sqlite:///{own}/bot.db"
        once.prepare(url)
        return asyncio.run(run(case, url, coach))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fault", choices=FAULTS, help="only this kind")
    parser.add_argument("--request", type=int, help="only at this one, counted from 1")
    parser.add_argument("--script", choices=SCRIPTS, help="only this one")
    only = parser.parse_args()
    with TemporaryDirectory() as folder, ProcessPoolExecutor() as pool:
        scripts = [only.script] if only.script else SCRIPTS
        return any([sweep(script, only, pool, Path(folder)) for script in scripts])  # noqa: C419


def sweep(script, only, pool, folder):
    """Says whether any run failed."""
    one_run = partial(run_case, folder)
    requests = pool.submit(one_run, Case(script=script)).result().requests
    cases = [
        case
        for case in all_cases(script, len(requests))
        if only.fault in (None, case.fault) and only.request in (None, case.request)
    ]
    failed = injected = 0
    outcomes = tqdm(pool.map(one_run, cases), total=len(cases), disable=None)
    for case, outcome in zip(cases, outcomes, strict=True):
        injected += outcome.was_injected
        if outcome.problems:
            failed += 1
            tqdm.write(f"{case}, {requests[case.request - 1]}: {outcome.problems[0]}")
    print(f"The {script}, of {len(requests)} requests: {dict(Counter(requests))}")
    print(f"{len(FAULTS)} kinds of fault, {len(TEMPERS)} tempers")
    print(f"{len(cases):,} runs, {injected:,} with their fault injected: {failed} failed")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
