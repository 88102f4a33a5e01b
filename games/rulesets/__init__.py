"""Games that are played on a board, each given by its moves and its components."""
