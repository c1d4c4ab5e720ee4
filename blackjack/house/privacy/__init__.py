"""Members' data: its export, its deletion, and how long it is kept."""
