"""The experiments on pairing, shortlists and the cost of search."""
