"""Exact odds and simulation. `position`, `chart` and `coach` load no NumPy; the rest do."""
