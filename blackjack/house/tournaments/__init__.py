"""Tournaments, which build on tables. Start at `tournament.py`."""
