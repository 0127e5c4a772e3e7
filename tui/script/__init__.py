"""`leybound run`: a script played against a scenario."""
