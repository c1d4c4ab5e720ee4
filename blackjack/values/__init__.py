"""Plain values that the store loads, the house changes and the cogs show."""
