"""The solo game: a journey through three lands, on which everything carries over."""
