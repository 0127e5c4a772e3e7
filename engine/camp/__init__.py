"""Sources of anima, and what the party does between fights."""
