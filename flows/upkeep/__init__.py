"""Work on a store between runs: lowering its goals, mending it and clearing it."""
