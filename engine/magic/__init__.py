"""Anima, Memory, mythic powers and improvised magic."""
