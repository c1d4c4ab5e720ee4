"""The modes of `/blackjack`. A new one is a subclass of `TableMode`, and a line in `registry`."""
