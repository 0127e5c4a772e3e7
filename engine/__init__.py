"""The rules of Leybound. No I/O, and no knowledge of any spell or monster by name."""

from engine import commands, events
from engine.errors import Refusal
from engine.machine import Step, begin, step
from engine.state import Scenario, State

__all__ = ["Refusal", "Scenario", "State", "Step", "begin", "commands", "events", "step"]
