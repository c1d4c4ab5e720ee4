"""Everything that imports discord. All of it is private: see docs/compatibility.md."""
