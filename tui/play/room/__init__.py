"""A game night: guests, their seats, and the game that their phones share."""
