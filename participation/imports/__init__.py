"""Importing items and votes, and the starter pack."""
