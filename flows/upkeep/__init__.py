"""Work on a store between runs: upgrading, mending and clearing it."""
