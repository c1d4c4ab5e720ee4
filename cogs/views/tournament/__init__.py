"""A tournament's message, and what its tables add to any table's."""
