"""Text files as editors and shells really save them."""

import codecs


def decode_saved_text(saved: bytes) -> str:
    if saved.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return saved.decode("utf-16", errors="replace")
    # Dropping NULs also reads what PowerShell's >> appends: UTF-16 at the end of a UTF-8 file.
    saved = saved.replace(b"\0", b"").removeprefix(codecs.BOM_UTF8)
    try:
        return saved.decode("utf-8")
    except UnicodeDecodeError:
        return saved.decode("cp1252", errors="replace")
