"""A table's message, and the panel behind More."""
