"""The builder's work, short of showing it: a draft that always loads, and the fields of its entries."""
