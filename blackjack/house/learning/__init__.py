"""Teaching the game: the daily challenge, practice, and what each member knows."""
