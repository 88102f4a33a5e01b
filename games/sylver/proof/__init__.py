"""Writes proofs of outcomes, in the form that `solver/checker.py` reads."""
