"""Casting votes, and choosing the next item."""
