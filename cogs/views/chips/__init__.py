"""Balances, free chips and breaks."""
