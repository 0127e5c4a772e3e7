"""The game's data, and everything that reads or writes a file."""

from content.reading.faults import ContentError
from content.scenarios import load_scenario

__all__ = ["ContentError", "load_scenario"]
