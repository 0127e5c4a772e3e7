"""The tracker, for a real table's fight."""
