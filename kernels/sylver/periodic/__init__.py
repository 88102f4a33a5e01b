"""The odd moves of a Sylver Coinage position with gcd 2, by the periodicity theorem."""
