"""The way out: getting a game's state onto its message."""
