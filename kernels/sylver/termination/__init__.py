"""The quantities behind the height of a Sylver Coinage position."""
