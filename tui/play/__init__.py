"""A game in progress and the choices that it offers, apart from how they are drawn."""
