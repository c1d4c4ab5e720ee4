"""Tables: seats, rounds and bets. Start at `phases.py` and `table.py`."""
