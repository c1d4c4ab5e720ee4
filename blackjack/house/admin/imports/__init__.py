"""Bringing balances from another bot: `files` reads them, and `applying` sets them."""
