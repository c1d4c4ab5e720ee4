"""Tools for working on a checkout. They are not in the wheel."""
