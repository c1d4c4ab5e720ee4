"""What finished rounds add up to: standings, history and grades."""
