"""The three games. Standard library only, with no clock and no I/O but the printing loops."""
