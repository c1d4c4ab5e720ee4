"""`/blackjack-admin`."""
