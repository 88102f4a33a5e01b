"""Sylver Coinage positions of one machine word, and the searches whose cost is counted."""
