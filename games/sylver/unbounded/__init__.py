"""Positions whose gcd is above 1, and which so have infinitely many moves."""
