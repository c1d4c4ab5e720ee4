"""Running one of this package's modules as a child process."""

import os
import subprocess
import sys
from pathlib import Path

_SECRETS = ("DISCORD_TOKEN", "DATABASE_URL")
_TUNING = {
    "OPENBLAS_NUM_THREADS": "1",
    # Or glibc hands NumPy's working arrays back to the system after each step of a sum.
    "MALLOC_MMAP_THRESHOLD_": "600000",
    "MALLOC_TRIM_THRESHOLD_": "2000000",
    "MALLOC_ARENA_MAX": "1",
}


def start_module(name: str) -> subprocess.Popen[bytes]:
    environment = {key: value for key, value in os.environ.items() if key not in _SECRETS}
    return subprocess.Popen(
        [sys.executable, "-m", name],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parents[1],  # so that a checkout works without being installed
        env=environment | _TUNING,
    )
