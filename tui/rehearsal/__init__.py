"""The GM's work, short of showing it: many runs, what they found, tuning, and a history that branches."""
