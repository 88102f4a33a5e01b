"""Top-down search of one Sylver Coinage position."""
