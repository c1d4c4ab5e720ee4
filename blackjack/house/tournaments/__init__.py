"""Tournaments. `games/tournament.py` explains their stages."""
