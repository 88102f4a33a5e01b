"""Boards as sums of components."""
