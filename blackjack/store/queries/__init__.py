"""The queries, by subject. Each takes a connection, and none begins or commits a transaction."""
