"""Keeping glibc from holding on to freed memory. With any other C library these do nothing."""

import ctypes
import platform

_M_ARENA_MAX = -8  # from malloc.h

_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_between_threads() -> None:
    """Or each thread gets a heap, with unused room of its own. Call it before they start."""
    if _glibc:
        _glibc.mallopt(_M_ARENA_MAX, 1)


def give_back_free_pages() -> None:
    """By itself, glibc gives back only those at the very end of the heap."""
    if _glibc:
        _glibc.malloc_trim(0)
