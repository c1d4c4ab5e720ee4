"""What an operator or a starting bot does to the database as a whole."""
