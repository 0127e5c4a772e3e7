"""The screens of the GM's table."""
