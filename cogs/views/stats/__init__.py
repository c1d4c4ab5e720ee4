"""Stats, leaderboards, history and proofs."""
