"""Game night, short of showing it: the demo, its captions, and seats for a whole table."""
