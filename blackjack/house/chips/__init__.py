"""Play chips: accounts, bets, and the audit that checks them."""
