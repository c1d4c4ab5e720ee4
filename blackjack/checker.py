"""`python -m blackjack verify` as a zip file, for a member who has no copy of the project."""

from functools import cache
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

_PACKAGE = Path(__file__).parent
_SOURCES = ("*.py", "cli/*.py", "engine/*.py", "odds/*.py")


@cache
def checker_zip() -> bytes:
    zipped = BytesIO()
    with ZipFile(zipped, "w", ZIP_DEFLATED) as archive:
        for file in sorted(file for pattern in _SOURCES for file in _PACKAGE.glob(pattern)):
            archive.writestr(file.relative_to(_PACKAGE.parent).as_posix(), file.read_bytes())
    return zipped.getvalue()
