"""Reaching a Prefect server. The flows themselves are in `flows/atlas.py`."""
