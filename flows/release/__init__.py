"""Releases: a store's results as one immutable dataset."""
