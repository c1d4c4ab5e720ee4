"""Write the requirements files from pyproject.toml, or with `--check`, see that they are in step.

Pins that still fit are kept, so a new release on the index cannot fail the check. To move them
on, delete the files first.
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

HEADER = "# Generated from pyproject.toml by `make requirements`.\n"
EXTRAS = {
    "requirements.txt": ["--extra=postgres", "--extra=demo", "--extra=test"],
    "requirements-bot.txt": ["--extra=postgres", "--constraint=requirements.txt"],
    "requirements-dev.txt": ["--all-extras", "--constraint=requirements.txt"],
}


def resolve(name: str) -> str:
    with TemporaryDirectory() as folder:
        scratch = Path(folder) / name
        scratch.write_text(Path(name).read_text() if Path(name).exists() else "")
        command = "-m uv pip compile pyproject.toml --universal --python-version=3.11 --quiet"
        options = ["--no-header", "--no-annotate", f"--output-file={scratch}", *EXTRAS[name]]
        subprocess.run([sys.executable, *command.split(), *options], check=True)
        return HEADER + scratch.read_text()


def main() -> int:
    for name in EXTRAS:
        pins = resolve(name)
        if "--check" not in sys.argv:
            Path(name).write_text(pins)
        elif pins != Path(name).read_text():
            print(f"{name} is out of step with pyproject.toml: run `make requirements`.")
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
