"""The modes of `/blackjack`. A new one is a subclass of `GameMode`, and a line in `registry`."""
