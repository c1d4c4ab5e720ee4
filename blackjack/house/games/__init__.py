"""A game's life: its seats, its rounds, its clock and its message."""
