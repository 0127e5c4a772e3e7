"""A report is made once, and then put into any format."""
