"""Pricing, aiming, forecasting and resolving anything that a creature does."""
