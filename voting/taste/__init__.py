"""Predictions, the game, collections and similar members."""
