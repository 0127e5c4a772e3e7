"""Sheets, and the living state of those who carry them."""
