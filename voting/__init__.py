"""Votes, and the way from one item to the next."""
