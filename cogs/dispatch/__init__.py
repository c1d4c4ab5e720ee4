"""The way in: from an interaction to the code that serves it."""
